"""The attach protocol: a trace that goes over a socket, and the requests that come back."""
