"""Lists what each binding lacks of the calls that the manual shows in C++.

The list must be just what docs/languages.md gives reasons for.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MANUAL = "embedding orders floors solid-agents steering packs settings graphs".split()
# The manual shows other calls of these names.
NAMESAKES = {"Checkpoint.empty", "Goal.contains", "Guides.grid"}
LANGUAGES = ["C", "C#", "Python", "JavaScript"]


def read(folder, *patterns):
    files = [file for pattern in patterns for file in sorted((ROOT / folder).glob(pattern))]
    return "\n".join(file.read_text() for file in files)


def public_headers():
    found, waiting = {}, ["pathing/pathing.hpp"]
    while waiting:
        name = waiting.pop()
        if name not in found:
            found[name] = (ROOT / name).read_text()
            waiting += re.findall(r'#include "(pathing/.*)"', found[name])
    return "\n".join(found.values())


def calls_in(source, opens_class, member, function):
    """Names them `Class.member` or `function`, going by how far each line is indented."""
    calls, owner = set(), None
    for line in source.splitlines():
        if found := re.match(opens_class, line):
            owner = found[1]
        elif found := re.match(function, line):
            owner = None
            calls.add(found[1])
        elif owner and (found := re.match(member, line)):
            calls.add(f"{owner}.{found[1]}")
    return calls


def shown_in_cpp():
    source = public_headers()
    hidden = r"/// @cond.*?/// @endcond|namespace detail \{.*?\n\}|\nprivate:.*?\n\};"
    source = re.sub(hidden, "", source, flags=re.S)
    declared = calls_in(source, r"(?:class|struct) (\w+)[^;]*$",
                        r"    [\w\[][^(=]*[ &*]([a-z_]+)\(", r"\w[^(=]*[ &*]([a-z_]+)\(")
    manual = read("docs", *(f"{page}.md" for page in MANUAL))
    named = set(re.findall(r"(\w+)\(", manual))
    shown = set()
    for call in declared:
        owner, _, name = call.rpartition(".")
        if name in named and re.search(rf"\b{owner}\b", manual):
            # Outside C++, one object is both.
            shown.add(call.replace("Stage.", "Navigator."))
    return shown - NAMESAKES


def plain(name):
    """One spelling for all languages."""
    name = re.sub(r"^Tile(?=Grid)|^wayfare_", "", name.replace("Crowd.", "Navigator."), flags=re.I)
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def offered_in(language):
    if language == "C":
        header = re.sub(r"/\*.*?\*/", "", read("bindings/c/include/wayfare", "*.h"), flags=re.S)
        calls = re.findall(r"\bwayfare_\w+", header, flags=re.I)
    elif language == "C#":
        calls = calls_in(read("bindings/csharp", "*.cs"), r"    (?:\w+ )*(?:class|struct) (\w+)",
                         r"        public .*?[\w>)\]?] (\w+)(?:\(|;|,| \{| =>|$)", r"(?!)")
    elif language == "Python":
        calls = calls_in(read("bindings/python/wayfare", "*.py", "*.pyi"), r"class (\w+)",
                         r"    (?:def )?(\w+)[(:]", r"def (\w+)\(")
    else:
        calls = calls_in(read("bindings/javascript/src", "*.ts"),
                         r"export (?:abstract )?(?:class|interface|const) (\w+)",
                         r"  (?:static |get )?(\w+)[(:]", r"export function (\w+)")
    return set(map(plain, calls))


def usual_names(call, language):
    owner, _, name = plain(call).rpartition(".")
    if language != "C":
        return {f"{owner}.{name}"} if owner else {name, f"grid.{name}"}
    prefixes = {"navigator": ["navigator_", "agent_"], "flow_field": ["field_"], "": [""],
                "world_scale": ["scale_"], "route_cost_search": ["cost_search_"]}
    return {prefix + name for prefix in prefixes.get(owner, [owner + "_"])}


def table_under(heading):
    """For each row, the calls in its first cell, and its other cells."""
    section = read("docs", "languages.md").partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = [line[2:-2].split(" | ") for line in section.splitlines() if line.startswith("| `")]
    return [(re.findall(r"`(.*?)`", row[0].replace("::", ".")), row[1:]) for row in rows]


def other_names(language):
    return {call: plain(name[1]) for calls, cells in table_under("Calls with other names")
            for call in calls if (name := re.match(r"`(.*?)`", cells[LANGUAGES.index(language)]))}


def with_reasons(language):
    return {call for calls, (where, _) in table_under("What stays in C++") for call in calls
            if {"all", language} & set(where.split(", "))}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_binding_lacks_only_what_the_manual_gives_a_reason_for(language):
    shown, offered, renamed = shown_in_cpp(), offered_in(language), other_names(language)
    assert {"Grid.fill_tolls", "Navigator.rewind", "Order.flee", "route_costs"} <= shown
    assert set(renamed) <= shown
    assert set(renamed.values()) <= offered

    lacking = {call for call in shown - set(renamed) if not usual_names(call, language) & offered}
    excused = with_reasons(language)
    # A reason for a class covers its members.
    lacking = {call.split(".")[0] if call.split(".")[0] in excused else call for call in lacking}
    print(f"{language} lacks {len(lacking)} of {len(shown)}:", *sorted(lacking))
    assert lacking == excused
