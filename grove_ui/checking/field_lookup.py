"""Finds what `owner.name` gives, and judges a name that the owner does not have."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import EnumType
from typing import NamedTuple, is_typeddict

import numpy as np

from grove_ui.bindings import StateDict
from grove_ui.bindings.frame_like import is_frame
from grove_ui.checking.class_members import ABSENT, ClassMember, ClassMembers
from grove_ui.checking.contents_of import in_words, is_mapping
from grove_ui.checking.inferred import (
    EXACT,
    OPEN,
    PLAIN,
    UNKNOWN,
    Alternative,
    Inferred,
    join,
    sampled,
    undeclared,
)
from grove_ui.checking.near_misses import near_miss
from grove_ui.checking.program_text import ProgramText
from grove_ui.checking.python_files import ANY_NAME, Deed
from grove_ui.errors import suggest


class FoundField(NamedTuple):
    value: Inferred
    member: ClassMember


class FieldLookup:
    def __init__(self, text: ProgramText, is_running: bool) -> None:
        self._text = text
        self._is_running = is_running
        self._classes: dict[type, ClassMembers] = {}
        self._found: dict[tuple[Inferred, str], FoundField | None] = {}

    def varies(self, name: str) -> bool:
        return not self._is_running or self._text.may_replace(name)

    def find(self, owner: Inferred, name: str) -> FoundField | None:
        """None if no class that the owner may have, and no subclass of one, has the field."""
        if (owner, name) not in self._found:
            found = [field for each in owner.present for field in self._in(each, name)]
            found.sort(key=lambda field: field.member.is_method)
            value = join(field.value for field in found).at_most(owner.certainty)
            self._found[owner, name] = FoundField(value, found[0].member) if found else None
        return self._found[owner, name]

    def names(self, owner: Inferred) -> list[str]:
        """The public fields, in the order of their declaration."""
        names = dict.fromkeys(name for each in owner.present for name in self._names(each))
        public = (name for name in names if type(name) is str and name[:1] not in "_")
        found = ((name, self.find(owner, name)) for name in public)
        return [name for name, field in found if field and not field.member.is_method]

    def complaint(self, owner: Inferred, name: str, is_guarded: bool) -> str | None:
        """What to say of a field that was not found; None if it may yet be there.

        Under a condition, it may be a field of any class: the condition may tell them apart.
        """
        text, present = self._text, owner.present
        is_loose = is_guarded or owner.certainty is not EXACT
        has_keys = any(is_mapping(each.cls) for each in present)
        if (
            not present
            or any(map(self._is_dynamic, present))
            or text.does(name, Deed.ASSIGN, Deed.STATE)
            or (is_loose and text.does(name, Deed.OWN))
            or ((is_loose or has_keys) and text.does(name, Deed.KEY))
        ):
            return None
        known = self.names(owner)
        is_sure = owner.certainty is not OPEN and all(self._is_whole(a, is_loose) for a in present)
        advice = suggest(name, known) if is_sure else near_miss(name, known, not text.files)
        if not (is_sure or advice):
            return None
        what = in_words(Inferred(tuple(present)), depth=1)
        return f"{what} has no {'key' if has_keys else 'field'} '{name}'{advice}"

    def _members(self, cls: type) -> ClassMembers:
        if cls not in self._classes:
            self._classes[cls] = ClassMembers(cls)
        return self._classes[cls]

    def _in(self, each: Alternative, name: str) -> Iterator[FoundField]:
        if name in each.fields:
            yield FoundField(each.fields[name], ClassMember())
        elif is_frame(each.cls):  # a column may have any name, even that of a method
            yield FoundField(UNKNOWN, ClassMember())
        elif is_mapping(each.cls):
            values = [
                dict.get(sample, name) for sample in each.samples if name in dict.keys(sample)
            ]
            if each.items:  # it is declared to take any key
                yield FoundField(join([each.items, sampled(values)]), ClassMember())
            elif values:
                yield FoundField(undeclared(values, self.varies(name)), ClassMember())
        elif found := self._in_object(each, name):
            yield found
        else:
            subclasses = map(Alternative, self._members(each.cls).subclasses())
            yield from filter(None, (self._in_object(other, name) for other in subclasses))

    def _in_object(self, each: Alternative, name: str) -> FoundField | None:
        members = self._members(each.cls)
        member = members.member(name)
        values = [v for sample in each.samples if (v := members.value(sample, name)) is not ABSENT]
        if member is None and not values:
            return None
        if member is None or member.declared is None or (member.is_method and values):
            found = undeclared(values, self.varies(name)) if values else UNKNOWN
            return FoundField(found, ClassMember(None, member.position if member else None))
        if member.is_method and issubclass(each.cls, Mapping):  # a key of that name would win
            return None
        return FoundField(join([member.declared, sampled(values)]), member)

    def _names(self, each: Alternative) -> Iterator[str]:
        yield from each.fields
        if is_mapping(each.cls):
            yield from (key for sample in each.samples for key in dict.keys(sample))
        elif each.cls not in (*PLAIN, EnumType):
            members = self._members(each.cls)
            yield from (name for sample in each.samples for name in members.own_fields(sample))
            yield from members.names()
            if not each.samples:
                yield from (n for cls in members.subclasses() for n in self._members(cls).names())

    def _is_dynamic(self, each: Alternative) -> bool:
        cls = each.cls
        if is_mapping(cls) or is_typeddict(cls) or cls is EnumType:
            return cls is defaultdict
        family = cls, *self._members(cls).subclasses()
        return issubclass(cls, Mapping | np.void) or any(
            self._members(c).is_dynamic for c in family
        )

    def _is_whole(self, each: Alternative, is_loose: bool) -> bool:
        """Whether all its fields are known. The keys of the program's mappings are data."""
        if is_mapping(each.cls):
            return each.cls is StateDict and not is_loose and all(map(dict.__len__, each.samples))
        if each.cls.__module__ in ("builtins", "enum") or is_typeddict(each.cls):
            return True
        family = each.cls, *self._members(each.cls).subclasses()
        is_set_by_name = self._text.does(ANY_NAME, Deed.ASSIGN)
        return not is_set_by_name and all(self._members(cls).is_complete for cls in family)
