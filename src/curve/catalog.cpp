#include <lissom/curve/catalog.hpp>

#include "curve/text/forms.hpp"

#include <array>
#include <cstdio>

namespace lissom {
namespace {

using detail::Arguments, detail::FamilyText, detail::Naming;

constexpr Mirror all_mirrors[] = {Mirror::none, Mirror::out, Mirror::in_out, Mirror::out_in};

/// Penner's families are listed in each of their forms, and the undirected ones without parameters once.
constexpr std::size_t forms_listed(const FamilyText& family) {
  if (family.naming == Naming::penner) return std::size(all_mirrors);
  return family.naming != Naming::directed && family.arguments == Arguments::optional ? 1 : 0;
}

constexpr std::size_t count_listed() {
  std::size_t count = 0;
  for (const FamilyText& family : detail::families.text) count += forms_listed(family);
  return count;
}

/// It holds the names too, so that listing the curves allocates nothing.
struct Catalog {
  std::array<NamedCurve, count_listed()> curves{};
  char names[count_listed()][32]{};

  Catalog() {
    std::size_t next = 0;
    for (std::uint32_t index = 0; index < detail::Families::size; ++index) {
      const FamilyText& family = detail::families.text[index];
      for (std::size_t form = 0; form < forms_listed(family); ++form) {
        const bool has_forms = family.naming == Naming::penner;
        std::snprintf(names[next], sizeof names[next], "%s%s%s", family.name, has_forms ? "." : "",
                      has_forms ? detail::mirror_names[form] : "");
        curves[next] = {names[next], family.type, all_mirrors[form],
                        detail::make_curve(index, {})->mirrored(all_mirrors[form])};
        ++next;
      }
    }
  }
};

} // namespace

std::span<const NamedCurve> builtin_curves() {
  static const Catalog catalog;
  return catalog.curves;
}

} // namespace lissom
