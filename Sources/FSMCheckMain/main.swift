import FSMCheckCLI

await FSMCheckCommand.main()
