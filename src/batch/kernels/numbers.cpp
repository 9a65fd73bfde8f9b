// The loops that take a track of numbers from its table to memory: one for each size of table, and each layout.
#include "batch/kernels/numbers.hpp"

#include "batch/kernels/columns.hpp"
#include "batch/kernels/ends.hpp"
#include "batch/kernels/records.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// Picked pieces hold for t under 1.
LISSOM_INLINE Register with_last(Register t, Register y, Register last) {
  return math::select(t < Register(1), y, last);
}

/// A record is padded with zeros, which change no bit of the sum.
template <class Access, int Terms>
LISSOM_KERNEL void write_one_piece(const Table& table, const float* t, std::size_t start, std::size_t count,
                                   const Destination* output, float* scratch) {
  NumberSink sink = NumberSink::of(output, start, scratch);
  const Register last = table.last;
  const bool sums_to_last = table.sums_to_last;
  Register terms[Terms];
  for (int term = 0; term < Terms; ++term) terms[term] = table.records[term];
  for_each_register<Access>(count, [&](Access access) {
    const Register x = Register::load(t + access.first);
    Register y = terms[Terms - 1];
    for (int term = Terms - 2; term >= 0; --term) y = math::mul_add(y, x, terms[term]);
    sink.write(access, sums_to_last ? y : with_last(x, y, last));
  });
}

/// The rows of a cubic stay in registers.
template <class Access, int Depth, bool IsCubic>
LISSOM_KERNEL void write_picked(const Table& table, const float* t, std::size_t start, std::size_t count,
                                const Destination* output, float* scratch) {
  using Row = reg::Row<1 << Depth>;
  NumberSink sink = NumberSink::of(output, start, scratch);
  PiecePicker<Depth> picker(table);
  const Register last = table.last;
  const auto row_at = [columns = table.columns](std::ptrdiff_t term) { return columns + term * register_pieces; };
  Row rows[] = {Row(row_at(0)), Row(row_at(1)), Row(row_at(2)), Row(row_at(3))};
  const int high_terms = table.terms - cubic_terms;
  for_each_register<Access>(count, [&](Access access) {
    const Register time = Register::load(t + access.first);
    Spot<Register> spot = picker.find(time);
    Register y = register_of(rows[3][spot.piece[0]]);
    if constexpr (!IsCubic)
      y = math::mul_add(sum_columns<1 << Depth>(row_at(cubic_terms), high_terms, spot), spot.x, y);
    for (int term = 2; term >= 0; --term) y = math::mul_add(y, spot.x, register_of(rows[term][spot.piece[0]]));
    sink.write(access, with_last(time, y, last));
  });
}

/// For a block that is too long for Places.
template <NumberKernel* Kernel>
LISSOM_KERNEL void write_halves(const Table& table, const float* t, std::size_t start, std::size_t count,
                                const Destination* output, float* scratch) {
  for_each_half(count, [&](Block part) {
    Kernel(table, t + part.start, start + part.start, part.count, output,
           scratch != nullptr ? scratch + part.start : nullptr);
  });
}

template <class Access, int Terms, auto Find>
LISSOM_KERNEL void write_from_records(const Table& table, const float* t, std::size_t start, std::size_t count,
                                      const Destination* output, float* scratch) {
  if (count > half_block_size)
    return write_halves<write_from_records<Access, Terms, Find>>(table, t, start, count, output, scratch);
  NumberSink sink = NumberSink::of(output, start, scratch);
  const float* records = table.records;
  for_each_place<Access, Find>(table, t, {0, count}, [&](Access access, const std::uint32_t* offsets, Register x) {
    sink.write(access, sum_records(records, Terms, offsets, x));
  });
}

template <class Access>
LISSOM_KERNEL void leave_to_avx2(const Table& table, const float* t, std::size_t start, std::size_t count,
                                 const Destination* output, float* scratch) {
  avx2::number_kernels.at[std::is_same_v<Access, StridedAccess>][table.form](table, t, start, count, output, scratch);
}

template <class Access, int Form> constexpr NumberKernel* kernel_at() {
  constexpr int depth = Form / 2;
  constexpr bool is_cubic = Form % 2 == 0;
  constexpr int terms = is_cubic ? cubic_terms : most_terms;
  if constexpr (depth == 0)
    return write_one_piece<Access, terms>;
  else if constexpr (depth <= picked_depth)
    return write_picked<Access, math::greater(depth, least_picked_depth), is_cubic>;
  else if constexpr (leaves_records_to_avx2)
    return leave_to_avx2<Access>;
  else if constexpr (depth <= counted_depth && is_cubic)
    return write_from_records<Access, terms, count_pieces<terms>>;
  else
    return write_from_records<Access, terms, find_places>;
}

template <int... Form> constexpr NumberKernels list_kernels(std::integer_sequence<int, Form...> /*each*/) {
  return {{{kernel_at<ContiguousAccess, Form>()...}, {kernel_at<StridedAccess, Form>()...}}};
}

} // namespace

constinit const NumberKernels number_kernels = list_kernels(std::make_integer_sequence<int, form_count>{});

LISSOM_KERNEL void store_numbers(const Source& source, const Destination& output, std::size_t start, std::size_t count,
                                 const float* y) {
  const Destination::Steps steps = output.steps;
  const bool is_stepped = source.is_stepped;
  const Members out = members_in(output.out).from(start);
  const Members by = steps.has_scale ? input_members(output.scale).from(start) : out;
  const Members from = steps.has_ends ? input_members(output.from).from(start) : out;
  const Members to = steps.has_ends ? input_members(output.to).from(start) : out;
  const auto store = [&](auto access) {
    Register value = Register::load(y + access.first);
    if (steps.has_ends) value = lerp_ends<Register>({access.load(from), access.load(to)}, is_stepped, value);
    access.store(out, steps.has_scale ? value * access.load(by) : value);
  };
  if (out.is_array() && by.is_contiguous() && from.is_contiguous() && to.is_contiguous())
    for_each_once<ContiguousAccess>(count, store);
  else
    for_each_once<StridedAccess>(count, store);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
