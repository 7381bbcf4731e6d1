"""Runs Python where it cannot reach the teacher's files, the network or other processes.

There are two mechanisms, `native` and `portable`. Each gives a `Launch`: a command that starts
`worker.serve`. `choice` picks one, and `process` talks to it and holds it to its limits.

The sandboxed Python imports this package too, so nothing is imported here.
"""
