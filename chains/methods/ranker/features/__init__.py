"""Features of the candidates, one module a group. Each is a scalar, or an array (candidates,)."""
