"""The public functions, a module a command."""
