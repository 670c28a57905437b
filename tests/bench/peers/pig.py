"""Pig under best play, by value iteration, after Neller and Presser (2004). Usage: pig.py GOAL

Pairs of scores are solved from the highest sum down, since no score ever falls."""
import sys
import time

began, goal = time.process_time(), int(sys.argv[1])
start = [[0.0] * goal for _ in range(goal)]  # the mover's chance to win, with an empty pot


def turn(mine, theirs):
    bust = 1 - start[theirs][mine]
    after = start[theirs]
    wins = [1.0] * (goal - mine + 7)  # by pot
    for pot in range(goal - mine - 1, -1, -1):
        roll = (bust + sum(wins[pot + 2 : pot + 7])) / 6
        wins[pot] = max(roll, 1 - after[mine + pot]) if pot > 0 else roll
    change = abs(wins[0] - start[mine][theirs])
    start[mine][theirs] = wins[0]
    return change


for total in range(2 * goal - 2, -1, -1):
    for mine in range(max(0, total - goal + 1), total // 2 + 1):
        while max(turn(mine, total - mine), turn(total - mine, mine)) > 1e-12:
            pass
print(time.process_time() - began, start[0][0])
