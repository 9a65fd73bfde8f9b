#pragma once

#include <lissom/curve/curve.hpp>
#include <lissom/curve/detail/table.hpp>

namespace lissom {

/// A curve baked into at most `Capacity` polynomial pieces. It is made by `bake`, and holds no pointers.
template <int Capacity> class BasicLut {
  static_assert(Capacity >= 1 && Capacity <= 4096, "a Lut holds from 1 to 4,096 pieces");

public:
  using is_lissom_curve = void;

  template <Real T> constexpr T operator()(T t) const { return shape(math::or_zero(t)); }

  /// A bound on the distance from the baked curve, at some input within 2^-23 of the one given.
  [[nodiscard]] constexpr float max_error() const { return layout_.max_error; }
  [[nodiscard]] constexpr int pieces() const { return layout_.count; }
  [[nodiscard]] constexpr int degree() const { return layout_.terms - 1; }

  // The rest is for Lissom's own use.

  /// Lays out `pieces`, as many and with as many terms as `layout` says.
  constexpr BasicLut(const detail::Table& layout, const detail::Piece* pieces) : layout_(layout) {
    detail::lay_out(layout_, pieces, pivots_, columns_, records_);
  }

  template <class V> constexpr V shape(V t) const { return detail::read_table(table(), t); }
  [[nodiscard]] constexpr bool is_stepped() const { return layout_.stepped; }

  /// Valid while this Lut is.
  [[nodiscard]] LISSOM_INLINE constexpr detail::Table table() const {
    detail::Table view = layout_;
    view.pivots = pivots_;
    view.columns = columns_;
    view.records = records_;
    return view;
  }

private:
  detail::Table layout_;
  float pivots_[detail::pivot_count(Capacity)]{};
  float columns_[detail::most_terms * detail::register_pieces]{};
  float records_[static_cast<unsigned>(detail::most_terms * Capacity)]{};
};

using Lut = BasicLut<detail::register_pieces>;

} // namespace lissom
