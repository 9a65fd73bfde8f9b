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
  return text.starts_with(prefix) && (text.remove_prefix(prefix.size()), true);
}

bool drop_suffix(std::string_view& text, std::string_view suffix) {
  return text.ends_with(suffix) && (text.remove_suffix(suffix.size()), true);
}

const Form* form_named(std::string_view folded) {
  if (folded.empty()) return nullptr;
  const Name name{folded};
  for (const Form& form : forms())
    if (form.name[0] == folded[0] && name.is(form.name)) return &form;
  for (const Form& form : forms())
    for (std::size_t i = 0; i < form.aliases.size() && !form.aliases[i].empty(); ++i)
      if (form.aliases[i] == folded) return &form;
  return nullptr;
}

/// "Easing.Quadratic.Out" becomes "Quadratic.Out".
Name unqualified(const Name& name) {
  const auto is_mark = [](char c) { return c == '.' || c == ':'; };
  const auto end = std::ranges::find_if(name.typed(), is_mark);
  const auto rest = std::find_if_not(end, name.typed().end(), is_mark);
  if (rest == name.typed().end()) return name;
  const std::string_view first = name.folded().substr(0, static_cast<std::size_t>(end - name.typed().begin()));
  if (std::ranges::find(qualifiers, first) == std::end(qualifiers)) return name;
  return unqualified(Name{{rest, name.typed().end()}});
}

/// Counts insertions, deletions, changes, and swaps of neighbors, but no further than `limit`.
std::size_t edits_between(std::string_view a, std::string_view b, std::size_t limit) {
  std::size_t rows[3][Name::longest + 1];
  for (std::size_t i = 0; i <= a.size(); ++i) {
    std::size_t* row = rows[i % 3];
    const std::size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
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
    return edits < fewest_ && (fewest_ = edits, true);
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
      // The length alone rules out most. A family's name may have one separator.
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

Spelled unqualified_family(const Name& name) {
  std::string_view whole = name.folded();
  drop_suffix(whole, "config"); // GSAP 2 wrote Back.easeOut.config(1.7).
  const bool prefixed = drop_prefix(whole, ease);
  // "ease-in linear" is two CSS easings.
  const auto joins = [&](const Form& form) {
    return form.directed || name.typed().find(' ') == std::string_view::npos;
  };
  for (std::size_t kind = 0; kind < std::size(directions); ++kind) {
    const Form* form = nullptr;
    if (std::string_view rest = whole; drop_prefix(rest, directions[kind])) form = form_named(rest);
    if (std::string_view rest = whole; form == nullptr && drop_suffix(rest, directions[kind])) {
      if (!prefixed) drop_suffix(rest, ease);
      form = form_named(rest);
    }
    if (form != nullptr && joins(*form)) return {form, static_cast<Mirror>(kind), true};
  }
  const Form* form = form_named(whole);
  if (form == nullptr || (prefixed && !joins(*form))) return {};
  if (!form->directed) return {form};
  const bool only_in_gsap = whole.back() <= '9' || whole == "strong"; // There, a bare name is the ease-out.
  return {form, only_in_gsap ? Mirror::out : Mirror::none, only_in_gsap && !prefixed, prefixed};
}

} // namespace

Spelled family_named(const Name& qualified) {
  const Name name = unqualified(qualified);
  const Spelled family = unqualified_family(name);
  if (family.form == nullptr || name.typed().size() == qualified.typed().size()) return family;
  // Beyond Penner's curves, another library's name means a formula of its own, as LeanTween's spring does.
  return family.form->family <= Families::index_of<Bounce> ? family : Spelled{};
}

std::string name_of(Spelled curve) {
  std::string name = curve.form->name;
  if (curve.form->directed) name.append(".").append(mirror_names[static_cast<int>(curve.mirror)]);
  return name;
}

std::string nearest_curve_name(const Name& typo) {
  Nearest nearest{typo};
  std::string best;
  for (const Keyword& keyword : keywords())
    if (nearest.improved_by(keyword.name)) best = keyword.name;
  for (const char* other : {"keys", "table", mirror_names[1], mirror_names[2], mirror_names[3]})
    if (nearest.improved_by(other)) best = other;
  for (const Form& form : forms()) {
    const auto consider = [&](std::string_view family) {
      if (nearest.improved_by(family)) best = name_of({&form});
      for (std::size_t kind = 0; form.directed && kind < std::size(directions); ++kind)
        if (nearest.improved_by(family, directions[kind])) best = name_of({&form, static_cast<Mirror>(kind)});
    };
    consider(form.name);
    for (const std::string_view alias : form.aliases)
      if (!alias.empty()) consider(alias);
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
