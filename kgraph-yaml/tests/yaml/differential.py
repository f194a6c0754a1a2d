"""Reads a JSON string on each line as a YAML stream, and prints what PyYAML makes of it.

The answer is a list of documents, or null for an error or a value that only YAML 1.1 has.
"""

import json
import sys

import yaml


class Loader(yaml.SafeLoader):
    pass


class Tagged:
    def __init__(self, name, value):
        self.name = name
        self.value = value


def construct_tagged(loader, name, node):
    if isinstance(node, yaml.ScalarNode):
        tag = loader.resolve(yaml.ScalarNode, node.value, (node.style is None, False))
        untagged = yaml.ScalarNode(tag, node.value)
    else:
        untagged = type(node)(loader.resolve(type(node), None, True), node.value)
    return Tagged(name, loader.construct_object(untagged, deep=True))


def encoded(value):
    if isinstance(value, list):
        return [encoded(item) for item in value]
    if isinstance(value, dict):
        return {"map": [[encoded(key), encoded(item)] for key, item in value.items()]}
    if isinstance(value, Tagged):
        return {"tag": value.name, "value": encoded(value.value)}
    if isinstance(value, float):
        return {"float": repr(value)}
    return value


Loader.add_multi_constructor("!", construct_tagged)
for line in open(sys.argv[1], encoding="utf-8", newline="\n"):
    try:
        documents = encoded(list(yaml.load_all(json.loads(line), Loader)))
        answer = json.dumps(documents, ensure_ascii=False).encode()
    except Exception:
        answer = b"null"
    sys.stdout.buffer.write(answer + b"\n")
