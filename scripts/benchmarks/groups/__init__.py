"""One file a group. Each has `WORKLOADS: dict[str, Workload]`, and its docstring gives the method."""
