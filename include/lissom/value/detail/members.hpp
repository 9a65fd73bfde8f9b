// Finds the members of an aggregate, by trying which initializers it takes.
#pragma once

#include <lissom/core/config.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace lissom::detail {

/// Each element of a C array takes an initializer of its own.
inline constexpr std::size_t most_members = 16;
inline constexpr std::size_t most_initializers = 64;

/// Initializes a member of any type.
struct AnyMember {
  template <class Member> operator Member() const;
};

/// Initializes a member for which `Test::holds`. The private conversion keeps braces from passing over any other member
/// to the members inside it. A base class is refused, because structured bindings cannot reach its members.
template <class Aggregate, class Test> struct TestedMember {
  template <class Member>
    requires(!std::is_base_of_v<Member, Aggregate>) && (Test::template holds<Member>)
  operator Member() const;

private:
  template <class Member> operator Member() const; // NOLINT(modernize-use-equals-delete): clang passes over that
};

template <class Initializer, std::size_t> using Repeated = Initializer;

template <class T, class Initializer, std::size_t... Index> constexpr bool takes_each(std::index_sequence<Index...>) {
  return requires { T{Repeated<Initializer, Index>{}...}; };
}

/// Whether T can be made from this many of one initializer.
template <class T, class Initializer, std::size_t Count>
inline constexpr bool takes = takes_each<T, Initializer>(std::make_index_sequence<Count>{});

/// 0 if there are too many.
template <class T, std::size_t Count = 1> constexpr std::size_t count_initializers() {
  if constexpr (Count > most_initializers || Count > sizeof(T))
    return 0;
  else if constexpr (takes<T, AnyMember, Count> && !takes<T, AnyMember, Count + 1>)
    return Count;
  else
    return count_initializers<T, Count + 1>();
}

template <class T, std::size_t... Before, std::size_t... After>
constexpr bool takes_braces_between(std::index_sequence<Before...>, std::index_sequence<After...>) {
  return requires { T{Repeated<AnyMember, Before>{}..., {}, Repeated<AnyMember, After>{}...}; };
}

/// How many initializers the member at a position takes. Empty braces stand for a whole array, and leave fewer after
/// it.
template <class T, std::size_t Position, std::size_t Length = 1> constexpr std::size_t initializers_at() {
  if constexpr (Position + Length > count_initializers<T>()) {
    return 1; // It has no default constructor.
  } else {
    using After = std::make_index_sequence<count_initializers<T>() - Position - Length>;
    if constexpr (takes_braces_between<T>(std::make_index_sequence<Position>{}, After{}))
      return Length;
    else
      return initializers_at<T, Position, Length + 1>();
  }
}

template <class T, std::size_t Position = 0> constexpr std::size_t count_members() {
  if constexpr (Position >= count_initializers<T>())
    return 0;
  else
    return 1 + count_members<T, Position + initializers_at<T, Position>()>();
}

// NOLINTBEGIN(bugprone-branch-clone): each test may only be compiled if those before it failed
/// Whether T is an aggregate whose members can be reached, and all pass a test.
template <class T, class Test> constexpr bool all_members_pass() {
  if constexpr (!std::is_class_v<T> || !std::is_aggregate_v<T>)
    return false;
  else if constexpr (count_members<T>() == 0 || count_members<T>() > most_members)
    return false;
  else
    return takes<T, TestedMember<T, Test>, count_initializers<T>()>;
}
// NOLINTEND(bugprone-branch-clone)

// C++20 has no pack of structured bindings.
#define LISSOM_BIND(count, ...)                                                                                        \
  if constexpr (count_members<std::remove_const_t<T>>() == (count)) {                                                  \
    auto& [__VA_ARGS__] = value;                                                                                       \
    return visit(__VA_ARGS__);                                                                                         \
  }

/// Calls `visit` once, with all the members.
template <class T, class Visit> constexpr decltype(auto) with_members(T& value, const Visit& visit) {
  LISSOM_BIND(1, a)
  LISSOM_BIND(2, a, b)
  LISSOM_BIND(3, a, b, c)
  LISSOM_BIND(4, a, b, c, d)
  LISSOM_BIND(5, a, b, c, d, e)
  LISSOM_BIND(6, a, b, c, d, e, f)
  LISSOM_BIND(7, a, b, c, d, e, f, g)
  LISSOM_BIND(8, a, b, c, d, e, f, g, h)
  LISSOM_BIND(9, a, b, c, d, e, f, g, h, i)
  LISSOM_BIND(10, a, b, c, d, e, f, g, h, i, j)
  LISSOM_BIND(11, a, b, c, d, e, f, g, h, i, j, k)
  LISSOM_BIND(12, a, b, c, d, e, f, g, h, i, j, k, l)
  LISSOM_BIND(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  LISSOM_BIND(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  LISSOM_BIND(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  LISSOM_BIND(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
}

#undef LISSOM_BIND

template <std::size_t Index, class First, class... Rest> constexpr auto& argument_at(First& first, Rest&... rest) {
  if constexpr (Index == 0)
    return first;
  else
    return argument_at<Index - 1>(rest...);
}

template <std::size_t Index, class T> constexpr auto& member_at(T& value) {
  return with_members(value, [](auto&... members) -> auto& { return argument_at<Index>(members...); });
}

/// Calls `visit` with the first member of each struct, then with the second of each, and so on.
template <std::size_t Index = 0, class Visit, class First, class... Others>
constexpr void for_each_member(const Visit& visit, First& first, Others&... others) {
  if constexpr (Index < count_members<std::remove_const_t<First>>()) {
    visit(member_at<Index>(first), member_at<Index>(others)...);
    for_each_member<Index + 1>(visit, first, others...);
  }
}

} // namespace lissom::detail
