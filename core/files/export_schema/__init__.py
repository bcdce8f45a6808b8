"""The columns, cells and members of exports, which writers and readers share."""
