#pragma once

#include <lissom/batch/detail/operand.hpp>
#include <lissom/value/angle.hpp>

namespace lissom::detail {

using RowKind = Format;

/// The values that the pool's kernels can blend and deliver.
template <class T> inline constexpr RowKind row_kind = is_interchangeable(format_of<T>) ? format_of<T> : Format::none;

} // namespace lissom::detail
