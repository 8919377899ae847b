from wolftable.cli import main

main()
