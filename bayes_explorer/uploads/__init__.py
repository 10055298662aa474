"""A visitor's file on a page: how it is being read, and the counts that it gives a problem."""
