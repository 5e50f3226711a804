"""One file a command, named as the command is, with a function `command`."""
