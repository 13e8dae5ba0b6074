"""Columns for made-up tables: a heading and its values, with the class last.

An attribute has three values, of which the first two make sense alone.
"""

STORIES = (
    (
        "Sea Calm Rough Choppy",
        "Sky Clear Cloudy Foggy",
        "Tide High Low Mid",
        "Crew Full Short Spare",
        "Sail Yes No",
    ),
    (
        "Income High Low Medium",
        "Home Owned Rented Shared",
        "Job Steady Casual Retired",
        "Debt Small Large Medium",
        "Loan Yes No",
    ),
    (
        "Soil Clay Sand Loam",
        "Rain Heavy Light Normal",
        "Seed Local Hybrid Mixed",
        "Sown Early Late Midway",
        "Yield Good Poor",
    ),
    (
        "Route City Rural Highway",
        "Shift Day Night Evening",
        "Load Heavy Light Medium",
        "Van New Old Hired",
        "Late Yes No",
    ),
    (
        "Plan Basic Plus Family",
        "Usage High Low Medium",
        "Device Phone Laptop Tablet",
        "Region North South East",
        "Renew Yes No",
    ),
    (
        "Skin Green Yellow Red",
        "Feel Firm Soft Hard",
        "Size Small Large Medium",
        "Smell Sweet Faint Sour",
        "Ripe Yes No",
    ),
)
