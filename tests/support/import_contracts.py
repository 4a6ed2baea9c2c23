"""Contracts for import-linter, which pyproject.toml names: no circle of folders, and no large one of files."""

import networkx as nx
from importlinter import Contract, ContractCheck, fields, output


class _NoCircles(Contract):
    packages = fields.ListField(subfield=fields.StringField())

    def circles_in(self, graph):
        raise NotImplementedError

    def imports_in(self, graph):
        """Those under `if TYPE_CHECKING` and inside functions too."""
        modules = [module for module in graph.modules if module.partition(".")[0] in self.packages]
        return [(one, other) for one in modules for other in graph.find_modules_directly_imported_by(one)]

    def check(self, graph, verbose):
        circles = self.circles_in(graph)
        return ContractCheck(kept=not circles, metadata={"circles": circles})

    def render_broken_contract(self, check):
        for circle in check.metadata["circles"]:
            output.print_error("\n".join(circle), bold=False)
            output.new_line()


class NoFolderCircles(_NoCircles):
    """A folder's own files are one node, and each of its subfolders is another."""

    def circles_in(self, graph):
        packages = {module.rpartition(".")[0] for module in graph.modules}

        def folder_of(module):
            return module if module in packages else module.rpartition(".")[0]

        folders = nx.DiGraph()
        for one, other in self.imports_in(graph):
            if folder_of(one) != folder_of(other):
                folders.add_edge(folder_of(one), folder_of(other), example=f"{one} -> {other}")
        knots = (
            folders.subgraph(knot) for knot in nx.strongly_connected_components(folders) if len(knot) > 1
        )
        return [[folders.edges[edge]["example"] for edge in nx.find_cycle(knot)] for knot in knots]


class SmallFileCircles(_NoCircles):
    """At most `most` files may all reach each other by imports."""

    most = fields.IntegerField()

    def circles_in(self, graph):
        knots = nx.strongly_connected_components(nx.DiGraph(self.imports_in(graph)))
        return [sorted(knot) for knot in knots if len(knot) > self.most]
