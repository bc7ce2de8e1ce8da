# The games in which the survey of induction.md finds a rule. The essay checks
# this list against the survey, and proves the rule of each game in it.
#
# They are written out because picking them from the survey means reading its
# null results, and a proof should not rest on those.

# Left's takes, and each list of Right's that gives a rule. A digit is a take.
_opponents = {
    "12": "1 2 3 4 5 6",
    "13": "2 4 6 12",
    "14": "1 3 4 12 13",
    "15": "2 4 12 14",
    "16": "1 2 3 5 12 13 14 15",
    "23": "1 2 3 4 5 6 14 15",
    "24": "1 2 3 4 5 6 14 16",
    "25": "2 3 6 12 13 15 16 24",
    "26": "1 3 4 12 14 23 24 25",
    "34": "1 2 3 4 5 6 15 16",
    "35": "2 3 4 5 6 14 16 26",
    "36": "1 2 3 5 6 13 15 26 35",
    "45": "1 2 3 4 14 16 25",
    "46": "1 2 3 4 6 16",
    "56": "1 2 3 4 5 15 26",
    "123": "1 2 3 4 5 6 13 14 15 16 25 26",
    "124": "1 2 3 4 5 6 13 14 15 16 25 26",
    "125": "1 2 3 4 5 6 13 14 15 16 24 25 26 123",
    "126": "1 2 3 4 5 6 13 14 15 16 24 25 26 35 123 125",
    "134": "1 2 3 4 5 6 13 14 15 16 25",
    "135": "2 4 6 12 14 16 23 25 34 36 123 124 125 126 134",
    "136": "1 2 3 4 5 6 13 15 16 25 135",
    "145": "1 2 3 4 5 6 13 14 15 16 25 26 35 135",
    "146": "1 2 3 4 5 6 13 15 16 25 135",
    "156": "1 2 3 4 5 6 13 14 15 16 25 26 35 135",
    "234": "1 2 3 4 5 6 14 15 16 25 26 125 126",
    "235": "1 2 3 4 5 6 14 15 16 25 26 125 126 135",
    "236": "1 2 3 4 5 6 14 15 26 135",
    "245": "1 2 3 4 5 6 13 14 16 25 26 125",
    "246": "1 2 3 4 5 6 13 14 16 25 26 35 125 126",
    "256": "1 2 3 4 5 6 14 15 25 26 135",
    "345": "1 2 3 4 5 6 15 16 26 126",
    "346": "1 2 3 4 5 6 15 16 26 35 125",
    "356": "1 2 3 4 5 6 15 26 35 125 126",
    "456": "1 2 3 4 5 6 16 125",
}

def _takes(digits):
    return tuple([int(digit) for digit in digits.elems()])

ruled = [(_takes(left), _takes(right))
         for left in _opponents for right in _opponents[left].split()]
