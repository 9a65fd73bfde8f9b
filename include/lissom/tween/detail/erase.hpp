// Turns each kind of tween, with its target, into an AnyTween.
#pragma once

#include <lissom/tween/detail/targets.hpp>
#include <lissom/tween/relative.hpp>

namespace lissom::detail {

/// A Tween or a tween_to.
template <class T, class C, class Target> class LegTween final : public AnyTween {
public:
  template <class Source>
  LegTween(Kind its_kind, const Source& source, Target destination)
      : AnyTween(its_kind, source.clock(), bytes_of(destination)), leg_(source.leg()), target_(std::move(destination)) {
    if constexpr (ObjectPointer<Target>) has_plain_bytes = std::is_trivially_copyable_v<Pointee<Target>>;
    has_locator = Locator<Target>;
    writes_anywhere = !Reachable<Target>;
  }

  /// As the base's, with no further virtual calls.
  double update(double dt) override {
    const double unused = clock.advance(dt);
    if (!write_to(target_, leg_.value(clock))) is_gone = true;
    return unused;
  }

  void write(const Pose& pose) override {
    if (!write_to(target_, leg_.value(pose))) is_gone = true;
  }

  void write_at(double t) override {
    if (!ObjectPointer<Target> && is_gone) return;
    if (!write_to(target_, leg_.value_at(t))) is_gone = true;
  }

  void capture() override {
    if constexpr (Reachable<Target>) {
      if constexpr (std::is_same_v<Pointee<Target>, T>) {
        if (const auto& place = reach(target_))
          leg_.from = *place;
        else
          is_gone = true;
      }
    }
  }

  TargetBytes locate() override { return locate_bytes(target_); }

  bool read(AnyValue& value) const override { return hand_over(leg_.value(clock), value); }

  bool retarget(const AnyValue& to, bool smoothly) override {
    T end = leg_.to;
    if (to.type == type_tag<T>()) {
      if constexpr (row_kind<T> != RowKind::none)
        std::memcpy(static_cast<void*>(&end), to.place, sizeof end);
      else
        end = *static_cast<const T*>(to.place);
    } else if constexpr (Number<T>) {
      if (!to.number) return refuse_value_type();
      end = number_as<T>(*to.number);
    } else {
      return refuse_value_type();
    }
    leg_.retarget(clock, end, smoothly);
    return true;
  }

private:
  Leg<T, C> leg_;
  Target target_;
};

template <class T>
concept Addable = Throughout<IsOfKind<ValueKind::real, ValueKind::integer, ValueKind::angle>>::holds<T>;

/// Calls `visit` with the first number of each value, then with the second of each, and so on.
template <class Visit, class T, class... Others> void for_each_scalar(const Visit& visit, T& value, Others&... others) {
  if constexpr (Number<T>)
    visit(value, others...);
  else if constexpr (std::is_same_v<T, Angle>)
    visit(value.radians, others.radians...);
  else
    for_each_part([&visit](auto&... parts) { for_each_scalar(visit, parts...); }, value, others...);
}

/// It remembers the target before and after each write, so that it can take its part back bit for bit.
template <class T, class Amount, class Shape, class Target> class AdditiveTween final : public AnyTween {
public:
  AdditiveTween(const Additive<Amount, Shape>& source, Target destination)
      : AnyTween(Shape::stays ? Kind::travel : Kind::swing, source.clock(), bytes_of(destination)),
        amount_(source.amount()), before_(like(amount_)), after_(before_), shape_(source.shape()),
        target_(std::move(destination)) {
    has_locator = Locator<Target>;
  }

  void write(const Pose& pose) override {
    const auto& place = reach(target_);
    is_gone = !place;
    if (is_gone) return;
    before_ = *place;
    after_ = before_;
    std::size_t index = 0;
    const auto add = [&]<class N>(N& number, auto amount) {
      const double offset = static_cast<double>(amount) * shape_.share_at(pose, index++);
      if (offset != 0 && math::is_finite(offset)) number = number_as<N>(static_cast<double>(number) + offset);
    };
    for_each_scalar(add, after_, amount_);
    *place = after_;
  }

  void lift() override {
    const auto& place = reach(target_);
    if (!place) return;
    // A number that something else has changed keeps that change.
    const auto take_back = []<class N>(N& number, N before, N after) {
      const double offset = finite_gap(static_cast<double>(before), static_cast<double>(after));
      number = number == after ? before : number_as<N>(static_cast<double>(number) - offset);
    };
    for_each_scalar(take_back, *place, before_, after_);
  }

  TargetBytes locate() override { return locate_bytes(target_); }

private:
  /// Some value of the target's type, which may have no default.
  static T like(const Amount& amount) {
    if constexpr (Number<T>)
      return 0;
    else
      return amount;
  }

  Amount amount_;
  T before_;
  T after_;
  Shape shape_;
  Target target_;
};

// What `erase` can take. Each says why not, in one message.

template <class Source, class Target> constexpr bool can_erase(const Source* /*tween*/, const Target* /*target*/) {
  static_assert(sizeof(Source) == 0, "this is no tween: use Tween, tween_to, tween_by, punch or shake");
  return false;
}

template <class T, class C, class Target>
constexpr bool can_erase(const Tween<T, C>* /*tween*/, const Target* /*target*/) {
  static_assert(takes_value<Target, T>(), "a tween's target is a pointer to what its value can be assigned to, a "
                                          "callable that takes the value, or one that returns such a pointer");
  return takes_value<Target, T>();
}

template <class T, class Target> constexpr bool can_read_target() {
  static_assert(Reachable<Target>, "tween_to, tween_by, punch and shake read their target, so it is a pointer, or a "
                                   "callable that returns one");
  if constexpr (Reachable<Target>) {
    using Value = Pointee<Target>;
    constexpr bool matches = std::is_same_v<T, Value> || (Number<T> && Number<Value> && !std::is_const_v<Value>);
    static_assert(matches, "the target of tween_to, tween_by, punch or shake has the type of its value");
    return matches;
  }
  return false;
}

template <class T, class C, class Target>
constexpr bool can_erase(const TweenTo<T, C>* /*tween*/, const Target* /*target*/) {
  return can_read_target<T, Target>();
}

template <class T, class Shape, class Target>
constexpr bool can_erase(const Additive<T, Shape>* /*tween*/, const Target* /*target*/) {
  static_assert(Addable<T>, "tween_by, punch and shake add numbers, Angles, and vectors or structs of those");
  if constexpr (Addable<T>) return can_read_target<T, Target>();
  return false;
}

template <class Source, class Target>
inline constexpr bool is_erasable = can_erase(static_cast<const Source*>(nullptr), static_cast<const Target*>(nullptr));

// NOLINTBEGIN(performance-unnecessary-value-param): the target is moved on
template <class T, class C, class Target>
AnyTween* erase(std::pmr::memory_resource* memory, const Tween<T, C>& tween, Target target) {
  return Owned::make<LegTween<Blended<T, Target>, C, Target>>(memory, AnyTween::Kind::absolute, tween,
                                                              std::move(target));
}

template <class T, class C, class Target>
AnyTween* erase(std::pmr::memory_resource* memory, const TweenTo<T, C>& tween, Target target) {
  return Owned::make<LegTween<Pointee<Target>, C, Target>>(memory, AnyTween::Kind::from_target, tween,
                                                           std::move(target));
}

template <class T, class Shape, class Target>
AnyTween* erase(std::pmr::memory_resource* memory, const Additive<T, Shape>& tween, Target target) {
  return Owned::make<AdditiveTween<Pointee<Target>, T, Shape, Target>>(memory, tween, std::move(target));
}
// NOLINTEND(performance-unnecessary-value-param)

} // namespace lissom::detail
