// Views of one field in an array of structs. A view owns nothing: keep the array alive, and in place, while it is used.
#pragma once

#include <lissom/batch/detail/view.hpp>

#include <cstddef>
#include <type_traits>

namespace lissom {

/// `count` values of T that lie `stride` bytes apart.
template <class T> class Strided {
public:
  constexpr Strided(T* first, std::size_t stride, std::size_t count) : first_(first), stride_(stride), count_(count) {}

  template <class Mutable>
    requires std::is_same_v<const Mutable, T>
  constexpr Strided(const Strided<Mutable>& view) : Strided(view.first(), view.stride(), view.size()) {}

  [[nodiscard]] constexpr T* first() const { return first_; }
  [[nodiscard]] constexpr std::size_t stride() const { return stride_; }
  [[nodiscard]] constexpr std::size_t size() const { return count_; }

  T& operator[](std::size_t index) const {
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
    return *reinterpret_cast<T*>(reinterpret_cast<Byte*>(first_) + index * stride_);
  }

  /// Up to `count` values from `offset` on: one job's part.
  [[nodiscard]] Strided subview(std::size_t offset, std::size_t count) const {
    if (offset >= count_) return {first_, stride_, 0};
    return {&(*this)[offset], stride_, count < count_ - offset ? count : count_ - offset};
  }

private:
  T* first_;
  std::size_t stride_;
  std::size_t count_;
};

/// One member of each struct in a range or a view: `field(particles, &Particle::size)`.
template <detail::View R, class Member, class Struct>
  requires std::is_base_of_v<Struct, std::remove_const_t<detail::ElementOf<R>>>
constexpr auto field(R&& structs, Member Struct::* member) {
  const auto view = detail::view_of(structs);
  return Strided{view.size() == 0 ? nullptr : &(view.first()->*member), view.stride(), view.size()};
}

} // namespace lissom
