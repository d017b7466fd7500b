"""The questions that the scripted analyst can answer, and their SQL."""

from dataclasses import dataclass
from typing import Literal

COVERAGE = "SELECT COUNT(*) AS orders, MIN(day) AS first_day, MAX(day) AS last_day FROM orders"
YEARS = """  SUM(revenue) FILTER (WHERE day LIKE '2024-%') AS "2024",
  SUM(revenue) FILTER (WHERE day LIKE '2025-%') AS "2025\""""


@dataclass(frozen=True)
class Topic:
    name: str
    kind: Literal["bar", "line"]
    approach: str
    sql: str

    @property
    def title(self) -> str:
        return f"Revenue by {self.name}"

    @property
    def task(self) -> str:
        return f"{self.title}, 2025 against 2024."


MONTH = Topic(
    "month",
    "line",
    "Sales are seasonal, so each month belongs beside the same month of the year before.",
    f"""SELECT substr('JanFebMarAprMayJunJulAugSepOctNovDec', strftime('%m', day) * 3 - 2, 3)
    AS Month,
{YEARS}
FROM orders
GROUP BY Month
ORDER BY MIN(day)""",
)
REGION = Topic(
    "region",
    "bar",
    "Each order names its region, so one pass with a column for each year is enough.",
    f"""SELECT region AS Region,
{YEARS}
FROM orders
GROUP BY region
ORDER BY "2025" DESC""",
)
CATEGORY = Topic(
    "category",
    "bar",
    "The category is on the product, so the orders need a join.",
    f"""SELECT category AS Category,
{YEARS}
FROM orders JOIN products ON products.id = product_id
GROUP BY category
ORDER BY "2025" DESC""",
)
QUARTER = Topic(
    "quarter",
    "bar",
    "Quarters smooth out single months, and show when the change set in.",
    f"""SELECT 'Q' || ((strftime('%m', day) + 2) / 3) AS Quarter,
{YEARS}
FROM orders
GROUP BY Quarter
ORDER BY Quarter""",
)
TOPICS = (REGION, CATEGORY, QUARTER, MONTH)


def topic_of(task: str) -> Topic:
    return next(topic for topic in TOPICS if topic.title in task)
