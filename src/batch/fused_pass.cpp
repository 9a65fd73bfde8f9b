// The ways into the present level's kernels for a fused Pass. Those for a staged one are apart, so that they are linked
// apart.
#include "batch/kernels.hpp"

namespace lissom::detail {
namespace {

using PassKernel = void (*)(const Pass& pass);

constexpr PassKernel contiguous_by_level[level_count] = LISSOM_BY_LEVEL(contiguous_pass);
constexpr PassKernel strided_by_level[level_count] = LISSOM_BY_LEVEL(strided_pass);

} // namespace

void run_contiguous(const Pass& pass) { contiguous_by_level[active_level()](pass); }
void run_strided(const Pass& pass) { strided_by_level[active_level()](pass); }

} // namespace lissom::detail
