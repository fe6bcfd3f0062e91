"""`python -m docsim_xml`."""

from docsim_xml.cli.main import main

main()
