// The workload of Penner's 30 curves, shared by Lissom and its rivals.
#pragma once

#include "support/harness.hpp"

namespace lissom::bench {

/// The catalog's curve of that name, in double.
Reference reference_for(const std::string& curve);

/// Adds a contender for one curve at every size, on shuffled inputs and on sorted ones.
template <class MakeKernel>
void add_penner(const std::string& curve, const std::string& contender, bool on_levels, MakeKernel make_kernel) {
  const auto add = [&](const char* workload, std::size_t size, bool sorted) {
    const Case at{workload, curve, size};
    const auto make = [=] { return array_trial(size, reference_for(curve), make_kernel(), sorted); };
    if (on_levels)
      at.add_levels(contender, make);
    else
      at.add(contender, make);
  };
  for (const std::size_t size : {16U, 28U, 1000U, 65'536U, 1'048'576U, 16'777'216U}) add("penner", size, false);
  add("sorted", 65'536, true);
}

using ArrayLoop = void (*)(const float* t, float* out, std::size_t count);

/// For a rival, whose loop is compiled in its own file with its own flags.
void add_penner_rival(const char* curve, const char* rival, ArrayLoop loop);

} // namespace lissom::bench
