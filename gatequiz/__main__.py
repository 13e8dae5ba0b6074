from gatequiz.cli import main

main()
