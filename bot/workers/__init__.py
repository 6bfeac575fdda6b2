"""The pool of processes that run searches."""
