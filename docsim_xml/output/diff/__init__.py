"""A collation for the terminal, a browser and a TEI edition."""
