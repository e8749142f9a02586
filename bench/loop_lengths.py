"""Usage: nvdisasm --print-code CUBIN | loop_lengths.py

Prints the length of each innermost loop that runs Philox, along its shortest path: the one on which
no draw is in doubt.
"""

import re
import sys
from collections import deque

PHILOX_MULTIPLIERS = ("-0x2daee0ad", "-0x326172a9")
FEWEST_PHILOX_MULTIPLICATIONS = 14


def parse(listing: str) -> tuple[list[str], dict[str, int]]:
    instructions: list[str] = []
    labels: dict[str, int] = {}
    for line in listing.splitlines():
        if label := re.match(r"(\.L_x_\d+):", line):
            labels[label[1]] = len(instructions)
        elif instruction := re.match(r"\s+/\*[0-9a-f]+\*/\s+(.*?) ?;", line):
            instructions.append(instruction[1])
    return instructions, labels


def jump_target(instruction: str, labels: dict[str, int]) -> int | None:
    jump = re.search(r"\bBRA\b.*(\.L_x_\d+)", instruction)
    return labels[jump[1]] if jump else None


def shortest_round(instructions: list[str], labels: dict[str, int], head: int) -> list[int]:
    """The shortest way from a loop's head back to it; empty if there is none."""
    paths = deque([[head]])
    seen: set[int] = set()
    while paths:
        path = paths.popleft()
        instruction = instructions[path[-1]]
        target = jump_target(instruction, labels)
        falls_through = not re.match(r"(BRA `|EXIT|RET)", instruction)
        following = [path[-1] + 1] * falls_through + ([] if target is None else [target])
        if head in following:
            return path
        for index in set(following) - seen:
            if index < len(instructions):
                seen.add(index)
                paths.append([*path, index])
    return []


def main() -> None:
    instructions, labels = parse(sys.stdin.read())
    heads = (head for head in labels.values() if head < len(instructions))
    rounds = (shortest_round(instructions, labels, head) for head in heads)
    # The loop over samples is the one that reads the grid's size.
    loops = [loop for loop in rounds if not any("c[0x0][0xc]" in instructions[i] for i in loop)]
    lengths: dict[int, tuple[int, int]] = {}
    for loop in sorted(loops, key=len, reverse=True):
        philox = [i for i in loop if any(word in instructions[i] for word in PHILOX_MULTIPLIERS)]
        if len(philox) >= FEWEST_PHILOX_MULTIPLICATIONS:
            lengths[min(philox)] = (len(loop), len(philox))
    for _, (length, multiplications) in sorted(lengths.items()):
        print(
            f"a loop of {length} instructions, with {multiplications} of Philox's multiplications"
        )


if __name__ == "__main__":
    main()
