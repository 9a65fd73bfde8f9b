"""Each speed target: the cases that it covers, who is compared with whom, and the least ratio that meets it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from results import Case, Results

FAMILIES = ("sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce")
POLYNOMIALS = ("quad", "cubic", "quart", "quint", "back")
ROUGH = ("circ", "bounce")
SMOOTH = tuple(family for family in FAMILIES if family not in ROUGH)


def curves(families: Sequence[str] = FAMILIES, size: int = 65536, workload: str = "penner") -> list[Case]:
    return [Case(workload, f"{family}.{form}", size) for family in families for form in ("in", "out", "inOut")]


def cases(workload: str, names: Sequence[str], size: int = 65536) -> list[Case]:
    return [Case(workload, name, size) for name in names]


def fastest_fused(results: Results, case: Case, level: str) -> float | None:
    """The best of four: each loop at -O2, and with fast math for the level."""
    builds = ("o2", level if level in ("avx2", "avx512") else "fast")
    times = [results.ns(case, f"{loop}-{build}") for loop in ("table", "branchless") for build in builds]
    found = [time for time in times if time is not None]
    return min(found) if len(found) == len(times) else None


@dataclass
class Target:
    title: str
    cases: list[Case]
    rival: str
    ours: str  # With a closing "-", it runs on each level.
    goal: str = ""
    summary: Callable[[list[float]], float] = min

    def rival_ns(self, results: Results, case: Case, level: str) -> float | None:
        if self.rival == "fused":
            return fastest_fused(results, case, level if self.ours.endswith("-") else "scalar")
        return results.ns(case._replace(name="linear") if self.rival == "memcpy" else case, self.rival)

    def ratio(self, results: Results, level: str) -> float | None:
        """How many times faster Lissom is; None unless every case was run."""
        ratios = []
        for case in self.cases:
            theirs = self.rival_ns(results, case, level)
            ours = results.ns(case, self.ours + level if self.ours.endswith("-") else self.ours)
            if theirs is None or ours is None:
                return None
            ratios.append(theirs / ours)
        return self.summary(ratios)


def emitter(size: int) -> str:
    return "30 to 50" if size == MIXED else f"{size:,}"


MIXED = 40  # The size that stands for emitters of 30 to 50 particles.
MILLION = 1048576
BEZIERS = cases("bezier", ("ease", "ease-in-out", "overshoot"))
VERTICAL = cases("bezier", ("vertical",))
STEADY = cases("pool", ("steady",))

# Where a goal has two figures, they are for AVX-512 and AVX2.
TARGETS = [
    Target("30 curves, mean", curves(), "glm", "simd-", "35 / 15", geometric_mean),
    Target("30 curves, mean", curves(), "compiler", "simd-", "1.5, then 2", geometric_mean),
    *(Target(f"{name.title()}, worst form", curves([name]), "compiler", "simd-", "2")
      for name in ("sine", "expo", "elastic")),
    Target("30 curves, worst", curves(), "compiler", "simd-", "0.9"),
    Target("30 curves, sorted inputs, mean", curves(workload="sorted"), "glm", "simd-", "", geometric_mean),
    Target("Polynomials, 1M values, worst", curves(POLYNOMIALS, MILLION), "memcpy", "simd-", "0.8 / 0.67"),
    Target("Cubic, 16M values, worst", curves(["cubic"], 16 * MILLION), "memcpy", "simd-", "0.8 / 0.67"),
    *(Target(f"30 curves, {size} values, mean", curves(size=size), "glm", "simd-", "3", geometric_mean)
      for size in (16, 28)),
    Target("Scalar call with its clamp, mean", curves(), "glm", "call", "1, less the clamp", geometric_mean),
    Target("Lut, smooth curves, mean", curves(SMOOTH), "table", "lut-", "10 / 3", geometric_mean),
    Target("Lut, smooth curves, worst", curves(SMOOTH), "table", "lut-", "10 / 3"),
    Target("Lut, Circ and Bounce, worst", curves(ROUGH), "table", "lut-", "3 / 1.2"),
    Target("Bezier solved, worst", BEZIERS + VERTICAL, "qt", "simd-", "10"),
    Target("Bezier baked, worst of three", BEZIERS, "qt", "lut-", "100"),
    Target("Bezier (1, 0, 0, 1) baked", VERTICAL, "qt", "lut-", "100"),
    *(Target(f"Keyframes, {keys} keys", cases("keyframes", (f"{keys}-keys",)), "search", "simd-", "10")
      for keys in (4, 8, 16, 32, 10000)),
    Target("Followers, one rate", cases("follow", ("one",)), "compiler", "simd-", "1"),
    Target("Followers, a rate each", cases("follow", ("each",)), "libm", "simd-", "10"),
    Target("Springs, one setting", cases("spring", ("one",)), "compiler", "simd-", "1"),
    Target("Springs, a setting each", cases("spring", ("each",)), "call", "simd-", "10"),
    Target("Tween with a curve type", cases("tween", ("one-curve",), 1000), "tweeny", "typed", "5"),
    Target("Tween with an AnyCurve", cases("tween", ("one-curve",), 1000), "tweeny", "any", "5"),
    Target("Pool, eight curves", STEADY, "tweeny", "pool-", "20"),
    Target("Pool, eight curves", STEADY, "stores-alone", "pool-", "0.67"),
    Target("Pool of 100", cases("pool", ("steady",), 100), "plain", "pool-", "1.25"),
    Target("Pool, ending and replaced", cases("pool", ("churn",)), "tweeny", "pool-", "15"),
    Target("Pool of a million, ending and replaced", cases("pool", ("churn",), 1000000), "tweeny", "pool-", "6"),
    Target("Pool, start and cancel", cases("pool", ("start",)), "tweeny", "pool", "4"),
    Target("Pool of quaternions", cases("pool", ("rotations",), 4096), "glm", "pool-", "2"),
    *(Target(f"Timeline through {points} points", cases("tween", ("path",), points), "tweeny", "timeline", "1")
      for points in (10, 100)),
    Target("Pool, array with stagger", cases("pool", ("array",)), "tweeny", "pool-", "100"),
    *(Target(f"Pool, a {name} for each tween", STEADY, "tweeny", f"own-{name.lower()}", "3")
      for name in ("Back", "Elastic", "Bezier", "Spring")),
    *(Target(f"Particles in {title}, {size:,}", cases("particles", (name,), size), "engine", "simd-", goal)
      for title, name, goal in (("arrays", "arrays", "20 / 10"), ("32-byte structs", "structs-32", "5"),
                                ("168-byte structs", "structs-168", "5"))
      for size in (10000, 250000, 1000000)),
    *(Target(f"Effect in {title}, {emitter(size)}", cases("effect", (name,), size), "fused", "simd-", goal)
      for title, name, goals in (
          ("arrays", "arrays", {16: "1", MIXED: "", 50: "1.25", 500: "1.4", 20000: "1.4"}),
          ("32-byte structs", "structs-32", {MIXED: "", 48: "1.2", 20000: "1.3"}),
          ("120-byte structs", "structs-120", {MIXED: "", 48: "1.2", 20000: "1.2", 1000000: "1"}))
      for size, goal in goals.items()),
    Target("Effect, one particle a call", cases("effect", ("structs-32",), 20000), "fused", "call", "0.5"),
    *(Target(f"{shape} in {layout}, {emitter(size)}", cases("shapes", (f"{layout}-{shape}",), size), "fused", "simd-")
      for layout in ("arrays", "structs") for size in (MIXED, 2000) for shape in ("1x2", "1x16", "4x8", "8x2", "8x16")),
    Target("1,200 small emitters", cases("particles", ("emitters",), 1200), "engine", "simd-", "8"),
]
