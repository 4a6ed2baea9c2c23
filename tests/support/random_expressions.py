"""Seeded random expressions over keys of every type."""

from tests.support.trees import key, node, tree

MOODS = ["calm", "wary", "angry"]
TYPED_KEYS = {
    "flag": {"type": "bool"},
    "whole": {"type": "int", "default": -7},
    "real": {"type": "float", "default": 1 / 3, "scope": "team"},
    "text": {"type": "string", "default": 'é"\\%s'},
    "mood": {"type": "enum", "values": MOODS},
    "spot": {"type": "point", "default": [16777217.1, -0.7]},
    "who": {"type": "actor"},
    "item": {"type": "asset"},
    "wholes": {"type": "list", "of": "int", "default": [3, -1, 3]},
    "spots": {"type": "list", "of": "point", "default": [[0.1, 0.2], [5, 5]], "scope": "world"},
    "bang": {"type": "trigger", "of": "point"},
}
# Each word in braces stands for an expression of that type. Those with none come first.
FORMS = {
    "flag": "flag; true; false; not {mood}; not {whole} * 1; not {spot} * 1; not text; {wholes} is set; {flag} and {real} + 0; {who} or {flag}; {whole} == {real}; {real} < {real}; {whole} >= {whole}; {spot} != {spot}; {mood} > mood; mood <= {mood}; {whole} in {wholes}; {real} not in {wholes}; {spot} in {spots}; {wholes} == {wholes}; near({real}, {real}); {who} == self; {text} == {text}",
    "whole": "whole; 0; 1; 2; 7; 90; 1000; -{whole}; {whole} + {whole}; {whole} - {whole}; {whole} * 3; {whole} % {whole}; round({real}); floor({real}); ceil({real}); abs({whole}); min({whole}, {whole}); clamp({whole}, {whole}, {whole}); len({wholes}); {wholes}[{whole}]; {flag} ? {whole} : none",
    "real": "real; 0.0; 0.1; 2.5; 1e-7; 123456.789; time(); -{real}; {whole} / {whole}; {real} + {real}; {real} - {whole}; {real} * {real}; {real} / {real}; {real} % {real}; {whole} % {real}; sqrt({real}); abs({real}); max({real}, {whole}); random({real}, {whole}); x({spot}); y({spot}); distance({spot}, {spot}); bearing({spot}, {spot}); distance({who}, {spot}); {flag} ? {whole} : {real}",
    "text": "text; ''; 'a'; self.team; {flag} ? {text} : {text}",
    "mood": "mood; {flag} ? 'wary' : mood; {flag} ? mood : 'angry'; {flag} ? 'calm' : mood",
    "spot": "spot; bang; (3, 4); ({real}, {real}); {spot} + {spot}; {spot} - {spot}; -{spot}; {spot} * {real}; {whole} * {spot}; {spot} / {whole}; towards({spot}, {spot}, {real}); offset({spot}, {real}, {whole}); offset({spot}, {whole} * 37, {real}); position({spot}); {spots}[{whole}]",
    "who": "who; self; {flag} ? {who} : none",
    "wholes": "wholes; [1, 2]; [{whole}, {whole}]; append({wholes}, {whole}); without({wholes}, {whole})",
    "spots": "spots; [{spot}]; append({spots}, {spot}); without({spots}, {spot})",
}
SHAPES = ["linear", "smooth", "ease_in", "ease_out", "step"]


class ExpressionMaker:
    """A maker of trees that write every type of key, and choose and wait by them."""

    def __init__(self, rng):
        self.rng = rng

    def trees(self):
        rng = self.rng
        scripts = [f"{name} = {self.expression(name, 3)}" for name in rng.choices(list(FORMS), k=5)]
        scripts += [f"bang = {self.expression('spot', 2)}", f"item = {self.expression('text', 1)}"]
        steps = [node("Assign", script=script, on=[node("ForceSuccess")]) for script in scripts]
        chooser = node("UtilitySelector", *map(self.choice, "xyz"), interval=0.05)
        return {"main": tree(node("Sequence", *steps, chooser), TYPED_KEYS)}

    def choice(self, name):
        rng = self.rng
        curve = [[-1, 0.1], [0.7, 0.9], [3, 0.2]]
        score = node("Score", input=self.expression("real", 1), curve=curve, shape=rng.choice(SHAPES))
        other = rng.choice(
            [
                node("KeyTest", key=rng.choice(list(FORMS)), test=rng.choice(["set", "unset"])),
                node("KeyTest", key="mood", test=rng.choice(["<", ">=", "!="]), value="wary"),
                node("KeyTest", key="whole", test=rng.choice(["<", "=="]), value=key("real")),
                node("Claim", group="cover", spot=key(rng.choice(["spot", "who"])), radius=2),
                node("ForEach", items="spots", into="spot"),
                node("HoldKey", key="mood", value="angry"),
                node("Loop", count=key("whole")),
                node("TimeLimit", seconds=key("real")),
            ]
        )
        return node("Stub", name=name, seconds=rng.choice([0, 0.025, 2.5 / 60, 0.1]), on=[score, other])

    def expression(self, kind, depth):
        forms = [form for form in FORMS[kind].split("; ") if depth or "{" not in form]
        first, *rest = self.rng.choice(forms).split("{")
        pieces = (piece.split("}") for piece in rest)
        return first + "".join(f"({self.expression(inner, depth - 1)}){after}" for inner, after in pieces)
