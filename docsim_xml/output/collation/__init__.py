"""A collation of many witnesses, and its stemma, in each format."""
