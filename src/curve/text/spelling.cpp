#include "curve/text/spelling.hpp"

#include <algorithm>

namespace lissom::detail {
namespace {

constexpr std::string_view ease = "ease";
constexpr std::string_view directions[] = {"in", "out", "inout", "outin"};

/// The namespaces, objects and enums that hold other libraries' names for Penner's curves, folded.
constexpr std::string_view qualifiers[] = {"qeasingcurve", "type",          "easing", "ease", "easings", "tween",
                                           "dg",           "tweening",      "d3",     "glm",  "tweeny",  "easefunction",
                                           "easetype",     "leantweentype", "phaser", "math", "gsap"};

bool drop_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool drop_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

/// A family's name or one of its aliases, folded as a Name is.
struct Spelling {
  char letters[24]{};
  std::size_t size = 0;
  const FamilyText* family = nullptr;

  [[nodiscard]] constexpr std::string_view folded() const { return {letters, size}; }
};

struct Spellings {
  Spelling at[4 * Families::size];
  std::size_t count = 0;

  /// The words have spaces between them.
  constexpr void add(std::string_view words, const FamilyText& family) {
    if (!words.empty()) at[count++].family = &family;
    for (const char letter : words) {
      Spelling& last = at[count - 1];
      if (letter == ' ')
        at[count++].family = &family;
      else if (letter != '-' && letter != '_')
        last.letters[last.size++] = lowered(letter);
    }
  }

  [[nodiscard]] constexpr std::span<const Spelling> all() const { return {at, count}; }
};

constexpr Spellings spellings = [] {
  Spellings list;
  for (const FamilyText& family : families.text) {
    list.add(family.name, family);
    list.add(family.aliases, family);
  }
  return list;
}();

const FamilyText* family_spelled(std::string_view folded) {
  if (folded.empty()) return nullptr;
  for (const Spelling& spelling : spellings.all())
    if (spelling.letters[0] == folded[0] && spelling.folded() == folded) return spelling.family;
  return nullptr;
}

/// "Easing.Quadratic.Out" becomes "Quadratic.Out".
Name unqualified(const Name& name) {
  const std::string_view typed = name.typed();
  std::size_t end = 0;
  while (end < typed.size() && typed[end] != '.' && typed[end] != ':') ++end;
  if (end == typed.size()) return name;
  if (std::ranges::find(qualifiers, name.folded().substr(0, end)) == std::end(qualifiers)) return name;
  // The scanner has seen to it that a word follows, unless the name was cut short.
  const std::size_t rest = std::min(end + (typed[end] == ':' ? 2 : 1), typed.size());
  return unqualified(Name{typed.substr(rest)});
}

/// Counts insertions, deletions, changes, and swaps of neighbors, but no further than `limit`.
std::size_t edits_between(std::string_view a, std::string_view b, std::size_t limit) {
  // Damerau and Levenshtein's table, of which only the last three rows are needed.
  std::size_t rows[3][Name::longest + 1];
  for (std::size_t i = 0; i <= a.size(); ++i) {
    std::size_t* row = rows[i % 3];
    const std::size_t* above = rows[(i + 2) % 3];
    const std::size_t* two_above = rows[(i + 1) % 3];
    for (std::size_t j = 0; j <= b.size(); ++j) {
      row[j] = i + j;
      if (i == 0 || j == 0) continue;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
    if (*std::min_element(row, row + b.size() + 1) >= limit) return limit;
  }
  return rows[a.size() % 3][b.size()];
}

/// Tells which of the spellings that it is shown come nearer to a typo than all before them.
class Nearest {
public:
  explicit Nearest(const Name& typo) : typo_(typo.folded()), fewest_(2 + std::min<std::size_t>(typo_.size() / 5, 2)) {}

  bool improved_by(std::string_view spelling) {
    const std::size_t edits = edits_between(typo_, Name{spelling}.folded(), fewest_);
    if (edits >= fewest_) return false;
    fewest_ = edits;
    return true;
  }

  /// Tries each order that family_named reads.
  bool improved_by(std::string_view family, std::string_view direction) {
    const std::string_view orders[][3] = {{family, direction},
                                          {direction, family},
                                          {ease, family, direction},
                                          {ease, direction, family},
                                          {family, ease, direction}};
    bool improved = false;
    for (const auto& words : orders) {
      // The length alone rules out most.
      const std::size_t length = words[0].size() + words[1].size() + words[2].size();
      if (length > typo_.size() + fewest_ || length + fewest_ <= typo_.size()) continue;
      std::string spelling;
      for (const std::string_view word : words) spelling += word;
      improved = improved_by(spelling) || improved;
    }
    return improved;
  }

private:
  std::string_view typo_;
  std::size_t fewest_;
};

/// The family in a folded name that has this direction before it or after it.
const FamilyText* family_beside(std::string_view direction, std::string_view name, bool had_ease) {
  std::string_view rest = name;
  if (drop_prefix(rest, direction))
    if (const FamilyText* family = family_spelled(rest)) return family;
  rest = name;
  if (!drop_suffix(rest, direction)) return nullptr;
  if (!had_ease) drop_suffix(rest, ease);
  return family_spelled(rest);
}

Spelled unqualified_family(const Name& name) {
  std::string_view folded = name.folded();
  drop_suffix(folded, "config"); // GSAP 2 wrote Back.easeOut.config(1.7).
  const bool has_ease = drop_prefix(folded, ease);
  // "ease-in linear" is two CSS easings.
  const auto is_one_name = [&](const FamilyText& family) {
    return is_directed(family) || name.typed().find(' ') == std::string_view::npos;
  };
  for (std::size_t kind = 0; kind < std::size(directions); ++kind) {
    const FamilyText* family = family_beside(directions[kind], folded, has_ease);
    if (family != nullptr && is_one_name(*family))
      return {.family = family, .mirror = static_cast<Mirror>(kind), .has_direction = true};
  }
  const FamilyText* family = family_spelled(folded);
  if (family == nullptr || (has_ease && !is_one_name(*family))) return {};
  if (!is_directed(*family)) return {family};
  // power1 to power4 and strong are GSAP's alone, and there a bare name is the ease-out.
  const bool is_gsaps = (folded.starts_with("power") && folded != "power") || folded == "strong";
  if (is_gsaps && !has_ease) return {.family = family, .mirror = Mirror::out, .has_direction = true};
  return {.family = family, .has_ease = has_ease};
}

} // namespace

Spelled family_named(const Name& qualified) {
  const Name name = unqualified(qualified);
  const Spelled found = unqualified_family(name);
  if (found.family == nullptr || name.typed().size() == qualified.typed().size()) return found;
  // Beyond Penner's curves, another library's name means a formula of its own, as LeanTween's spring does.
  return found.family->naming == Naming::penner || found.family->naming == Naming::symmetric ? found : Spelled{};
}

std::string name_of(Spelled curve) {
  std::string name = curve.family->name;
  if (is_directed(*curve.family)) name.append(".").append(mirror_names[static_cast<int>(curve.mirror)]);
  return name;
}

std::string nearest_curve_name(const Name& typo) {
  Nearest nearest{typo};
  std::string best;
  for (const Keyword& keyword : keywords())
    if (nearest.improved_by(keyword.name)) best = keyword.name;
  for (const char* other : {"keys", "table", mirror_names[1], mirror_names[2], mirror_names[3]})
    if (nearest.improved_by(other)) best = other;
  for (const Spelling& spelling : spellings.all()) {
    if (nearest.improved_by(spelling.folded())) best = name_of({spelling.family});
    if (!is_directed(*spelling.family)) continue;
    for (std::size_t kind = 0; kind < std::size(directions); ++kind)
      if (nearest.improved_by(spelling.folded(), directions[kind]))
        best = name_of({spelling.family, static_cast<Mirror>(kind)});
  }
  return best;
}

const char* nearest_among(std::span<const char* const> names, const Name& typo) {
  Nearest nearest{typo};
  const char* best = "";
  for (const char* name : names)
    if (nearest.improved_by(name)) best = name;
  return best;
}

} // namespace lissom::detail
