import FSMModel

extension DOTDrawing {
  /// Graphviz's own attributes, which say how a graph looks. Those that say more are read.
  private static let knownAttributes: Set<Substring> = Set(
    """
    _background area arrowhead arrowsize arrowtail bb beautify bgcolor center charset class cluster \
    clusterrank color colorscheme comment compound concentrate constraint Damping decorate \
    defaultdist dim dimen dir diredgeconstraints distortion dpi edgehref edgetarget edgetooltip \
    edgeURL epsilon esep fillcolor fixedsize fontcolor fontname fontnames fontpath fontsize \
    forcelabels gradientangle group head_lp headclip headhref headlabel headport headtarget \
    headtooltip headURL height href id image imagepath imagepos imagescale inputscale K key label \
    label_scheme labelangle labeldistance labelfloat labelfontcolor labelfontname labelfontsize \
    labelhref labeljust labelloc labeltarget labeltooltip labelURL landscape layer layerlistsep \
    layers layerselect layersep layout len levels levelsgap lhead lheight linelength lp ltail lwidth \
    margin maxiter mclimit mindist minlen mode model newrank nodesep nojustify normalize \
    notranslate nslimit nslimit1 oneblock ordering orientation outputorder overlap overlap_scaling \
    overlap_shrink pack packmode pad page pagedir pencolor penwidth peripheries pin pos quadtree \
    quantum rank rankdir ranksep ratio rects regular remincross repulsiveforce resolution root \
    rotate rotation samehead sametail samplepoints scale searchsize sep shape shapefile showboxes \
    sides size skew smoothing sortv splines start style stylesheet tail_lp tailclip tailhref \
    taillabel tailport tailtarget tailtooltip tailURL target TBbalance tooltip truecolor URL \
    vertices viewport voro_margin weight width xdotversion xlabel xlp z \
    _draw_ _ldraw_ _hdraw_ _tdraw_ _hldraw_ _tldraw_ \(exportAttribute)
    """.split(separator: " "))

  /// A warning for each attribute that Graphviz does not have, and each label beside an edge's
  /// first.
  var warnings: [Finding] {
    let top: SourcePosition = context.startOfFile
    let items: [(item: DOTGraph.Item, noun: String, position: SourcePosition)] =
      ([graph.root] + graph.clusters).map { ($0, "a graph", top) }
      + graph.nodes.indices.map { (graph.nodes[$0], "a node", position(ofNode: $0)) }
      + allArrows.map { ($0.edge.item, "an edge", $0.position) }

    let unknown: [Finding] = items.flatMap { item, noun, position in
      item.attributes.inKeyOrder.filter { !$1.isEmpty && !Self.knownAttributes.contains($0[...]) }
        .map {
          Finding.leftOut("the attribute \(Spelling.cited($0.key)) of \(noun)", at: position)
        }
    }

    let surplus: [Finding] = transitions.flatMap { arrow in
      let labels: [String] = DOTGraph.Edge.labelAttributes.compactMap {
        arrow.edge.item[$0].trimmed.nonEmpty
      }.map(String.init)
      return labels.dropFirst().map {
        Finding.leftOut("the second label \(Spelling.cited($0))", at: arrow.position)
      }
    }
    return unknown + surplus
  }
}
