// The promises about memory, for every kind of call: any length and layout, no stray access, in place, no allocation,
// and bits that do not depend on position. Other files check that the values are right.
#include <lissom/batch/ease.hpp>
#include <lissom/batch/lerp.hpp>
#include <lissom/batch/sample.hpp>
#include <lissom/curve/bake.hpp>
#include <lissom/curve/catalog.hpp>
#include <lissom/simd.hpp>

#include "batch/curve_zoo.hpp"
#include "batch/fenced.hpp"
#include "support/allocations.hpp"
#include "support/levels.hpp"
#include "support/misuse.hpp"

#include <functional>
#include <numeric>
#include <string>
#include <tuple>

namespace lissom::test {
namespace {

using Vec2 = std::array<float, 2>;
using Vec3 = std::array<float, 3>;

template <class T> using In = Strided<const T>;

/// Every input that any call might need. A call picks its own by their `Slot`, which is an index into this tuple.
using Operands = std::tuple<In<float>, In<float>, In<float>, In<float>, In<double>, In<double>, In<Vec2>, In<Vec2>,
                            In<Vec3>, In<Vec3>, In<Color>, In<Color>, In<Rgba8>, In<Rgba8>>;
enum Slot : unsigned char { f0, f1, f2, f3, d0, d1, xy0, xy1, xyz0, xyz1, color0, color1, byte0, byte1, slot_count };

template <class Visitor> void for_each_slot(const Visitor& visitor) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (visitor(std::integral_constant<std::size_t, Index>{}), ...);
  }(std::make_index_sequence<slot_count>{});
}

template <std::size_t Index>
using TypeIn = std::remove_const_t<detail::ElementOf<std::tuple_element_t<Index, Operands>>>;

constexpr std::size_t total = 1100;

template <std::size_t Index> const std::vector<TypeIn<Index>>& data_in() {
  static const auto data = [] {
    auto values = drawn<TypeIn<Index>>(total, Index, -0.1, 1.2);
    if constexpr (Index == f0) {
      const float edges[] = {0, 1, 0.5F, -0.F, 2};
      for (std::size_t i = 0; i < total; i += 7) values[i] = edges[i % 5];
    }
    return values;
  }();
  return data;
}

/// `count` elements of every operand's data, from `start` on.
Operands window(std::size_t start, std::size_t count) {
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return Operands{{data_in<Index>().data() + start, sizeof(TypeIn<Index>), count}...};
  }(std::make_index_sequence<slot_count>{});
}

/// One batch call, with its types erased.
struct Call {
  std::string name;
  std::size_t element; // The size of one output.
  std::size_t unit;    // The alignment of one output.
  unsigned slots;      // A bit for each operand that it reads.
  std::function<void(const Operands&, Strided<char>)> run;

  [[nodiscard]] bool uses(std::size_t slot) const { return (slots >> slot & 1) != 0; }

  /// The result for all of the data, one element to a call.
  [[nodiscard]] std::vector<char> one_by_one() const {
    std::vector<char> result(total * element);
    for (std::size_t i = 0; i < total; ++i) run(window(i, 1), {&result[i * element], element, 1});
    return result;
  }
};

/// Wraps a function that takes the operands in `Slots`, and then an output of `Out`.
template <class Out, Slot... Slots, class F> Call call(std::string name, const F& function) {
  return {std::move(name), sizeof(Out), alignof(Out), ((1U << Slots) | ...),
          [=](const Operands& in, Strided<char> out) {
            function(std::get<Slots>(in)..., Strided{reinterpret_cast<Out*>(out.first()), out.stride(), out.size()});
          }};
}

/// Contiguous floats have an entry point of their own.
template <class C> Call curve_call(std::string name, const C& curve) {
  return call<float, f0>(std::move(name), [curve](In<float> t, Strided<float> out) {
    if (t.stride() == sizeof(float) && out.stride() == sizeof(float))
      return ease(curve, std::span{t.first(), t.size()}, std::span{out.first(), out.size()});
    ease(curve, t, out);
  });
}

Gradient gradient_of(std::size_t stop_count, Space space = Space::channel) {
  const std::vector<Color> colors = drawn<Color>(stop_count, 5);
  std::vector<ColorStop> stops;
  for (const Key& key : random_keys(stop_count - 1, false, Segment::linear))
    stops.push_back({static_cast<float>(key.time), colors[stops.size()]});
  return Gradient::from(stops, space).value();
}

void add_curves(std::vector<Call>& calls) {
  for (const NamedCurve& named : builtin_curves()) calls.push_back(curve_call(named.name, named.curve));
  const AnyCurve others[] = {Power{1.7},
                             css::ease,
                             Steps{5},
                             SpringCurve{},
                             Continuous<Expo>{},
                             Out<Continuous<Elastic>>{},
                             InOut{css::ease},
                             Out<Out<Back>>{},
                             bake(Out<Elastic>{}).value(),
                             bake(Circ{}).value(),
                             Keyframes::from({{0.2, 0}, {0.5, 1}}, Wrap::ping_pong).value()};
  for (const AnyCurve& curve : others) calls.push_back(curve_call("other " + std::to_string(&curve - others), curve));
  for (const std::size_t pieces : {1U, 2U, 4U, 8U, 16U, 32U, 64U})
    for (const bool even : {false, true})
      calls.push_back(curve_call((even ? "even keys " : "uneven keys ") + std::to_string(pieces),
                                 AnyCurve(Keyframes::from(random_keys(pieces, even, Segment::hermite)).value())));
  calls.push_back(curve_call("lambda", [](float t) { return t * t; }));
  calls.push_back(curve_call("vectorized", vectorized(Out{[](auto t) { return t * t * t; }})));
}

void add_gradients(std::vector<Call>& calls) {
  for (const std::size_t stops : {2U, 4U, 8U, 16U, 32U, 70U}) {
    const auto plain = [gradient = gradient_of(stops)](auto t, auto out) { sample(gradient, t, out); };
    calls.push_back(call<Rgba8, f0>("bytes from stops " + std::to_string(stops), plain));
    calls.push_back(call<Color, f0>("colors from stops " + std::to_string(stops), plain));
  }
  const Gradient a = gradient_of(3, Space::oklab);
  const Gradient b = gradient_of(5);
  calls.push_back(call<Rgba8, f0, f1>("gradient by age",
                                      [=](auto age, auto life, auto out) { sample(a, age_over(age, life), out); }));
  const auto shaded = [=](auto t, auto factor, auto tint, auto out) {
    sample(between(a, b, factor), t, out, tinted(tint).premultiplied());
  };
  calls.push_back(call<Rgba8, f0, f1, byte0>("two gradients, tinted bytes", shaded));
  calls.push_back(call<Color, f0, f1, color0>("two gradients, tinted colors", shaded));
}

void add_times(std::vector<Call>& calls) {
  const auto by_age = [](auto age, auto life, auto out) { ease(Out<Expo>{}, age_over(age, life), 2.F, 12.F, out); };
  const auto by_range = [](auto v, auto low, auto high, auto out) { ease(Sine{}, in_range(v, low, high), out); };
  const auto by_age_and_rate = [](auto age, auto rate, auto out) {
    ease(Quad{}, age_over(age, reciprocal(rate)), out);
  };
  const auto by_remaining = [](auto left, auto life, auto out) { ease(Quad{}, remaining_over(left, life), out); };
  const auto by_remaining_and_rate = [](auto left, auto rate, auto out) {
    ease(Quad{}, remaining_over(left, reciprocal(rate)), out);
  };
  const auto by_one_life = [](auto age, auto out) { ease(Quad{}, age_over(age, 0.9F), out); };
  const auto inverted = [](auto a, auto b, auto value, auto out) { inverse_lerp(a, b, value, out); };

  calls.push_back(call<float, f0, f1>("age", by_age));
  calls.push_back(call<float, d0, d1>("double age", by_age));
  calls.push_back(call<float, f0, f1, f2>("range", by_range));
  calls.push_back(call<float, d0, d1, f0>("double range", by_range));
  calls.push_back(call<float, f0, f1>("age by rate", by_age_and_rate));
  calls.push_back(call<float, f0, f1>("remaining", by_remaining));
  calls.push_back(call<float, f0, f1>("remaining by rate", by_remaining_and_rate));
  calls.push_back(call<float, f0>("one life", by_one_life));
  calls.push_back(call<float, f0, f1, f2>("inverse_lerp", inverted));
}

void add_blends(std::vector<Call>& calls) {
  const auto eased = [](auto t, auto from, auto to, auto out) { ease(Out<Back>{}, t, from, to, out); };
  const auto shaded = [](auto t, auto from, auto to, auto tint, auto out) {
    ease(Quad{}, t, from, to, out, tinted(tint));
  };
  const auto to_one_vector = [](auto t, auto from, auto out) { lerp(from, Vec3{1, 2, 3}, t, out); };
  const auto to_one_color = [](auto from, auto t, auto out) { lerp(from, Rgba8{9, 8, 7, 6}, t, out); };
  const auto at_one_t = [](auto from, auto to, auto out) { lerp(from, to, 0.3F, out); };
  const auto angles = [](auto from, auto to, auto t, auto out) { lerp_angle(from, to, t, out); };
  const auto remapped = [](auto... operands) { remap(operands...); };
  const auto two_curves = [](auto t, auto weight, auto out) { ease(between(Quad{}, Bounce{}, weight), t, out); };
  const auto two_curves_with_ends = [](auto t, auto weight, auto from, auto to, auto out) {
    const auto square = [](float x) { return x * x; };
    ease(between(InOut{css::ease}, square, weight), t, from, to, out);
  };

  calls.push_back(call<float, f0, f1, f2>("floats", eased));
  calls.push_back(call<Vec2, f0, xy0, xy1>("2D", eased));
  calls.push_back(call<Vec3, f0, xyz0, xyz1>("3D", eased));
  calls.push_back(call<Color, f0, color0, color1>("colors", eased));
  calls.push_back(call<Rgba8, f0, byte0, byte1>("bytes", eased));
  calls.push_back(call<Rgba8, f0, color0, byte0>("mixed to bytes", eased));
  calls.push_back(call<Color, f0, byte0, color0>("mixed to colors", eased));
  calls.push_back(call<Rgba8, f0, byte0, color0, byte1>("tinted", shaded));
  calls.push_back(call<Vec3, f0, xyz0>("3D to one", to_one_vector));
  calls.push_back(call<Rgba8, byte0, f0>("bytes to one", to_one_color));
  calls.push_back(call<float, f0, f1>("one t", at_one_t));
  calls.push_back(call<float, f0, f1, f2>("angles", angles));
  calls.push_back(call<float, d0, f0, f1, f2, f3>("remap", remapped));
  calls.push_back(call<float, f0, f1>("two curves", two_curves));
  calls.push_back(call<float, f0, f1, f2, f3>("two curves with ends", two_curves_with_ends));
}

template <class Checks> void for_every_call_and_level(const Checks& checks) {
  static const std::vector<Call> calls = [] {
    std::vector<Call> all;
    add_curves(all);
    add_gradients(all);
    add_times(all);
    add_blends(all);
    return all;
  }();
  on_every_level([&] {
    for (const Call& each : calls) {
      SCOPED_TRACE(each.name);
      checks(each);
    }
  });
}

/// Every length up to past four of the widest registers, then those around a block's size, and around the length at
/// which a call starts to align its stores.
std::vector<std::size_t> lengths() {
  std::vector<std::size_t> all(71);
  std::iota(all.begin(), all.end(), std::size_t{0});
  for (const std::size_t length : {255U, 256U, 257U, 513U, 1023U, 1024U, 1025U}) all.push_back(length);
  return all;
}

class BatchMemory : public testing::Test {
protected:
  Operands place(const Call& used, const Layout& layout, std::size_t start, std::size_t count) {
    Operands in = window(0, 0);
    for_each_slot([&](auto slot) {
      if (used.uses(slot)) std::get<slot()>(in) = inputs[slot].place(layout, &data_in<slot()>()[start], count);
    });
    return in;
  }

  Fenced inputs[slot_count];
  Fenced output;
};

TEST_F(BatchMemory, AnyLengthAndLayoutGivesTheSameBitsAndTouchesNothingElse) {
  for_every_call_and_level([&](const Call& each) {
    const std::vector<char> wanted = each.one_by_one();
    for (const std::size_t count : lengths()) {
      const std::size_t start = count % 37;
      for (std::size_t i = 0; i < std::size(layouts); ++i) {
        // At even lengths the output is laid out as the inputs are. At odd lengths its layout varies.
        const std::size_t shift = count % 2 == 0 ? 0 : count / 2;
        const Layout& from = layouts[i];
        const Layout& to = layouts[(i + shift) % std::size(layouts)];
        each.run(place(each, from, start, count), output.clear(to, each.element, each.unit, count));
        ASSERT_TRUE(output.holds_only(&wanted[start * each.element])) << count << ' ' << from.name << " to " << to.name;
      }
    }
  });
}

TEST_F(BatchMemory, AnyInputOfTheOutputsTypeMayBeTheOutput) {
  for_every_call_and_level([&](const Call& each) {
    const std::vector<char> wanted = each.one_by_one();
    for_each_slot([&](auto slot) {
      using T = TypeIn<slot()>;
      if (!each.uses(slot) || sizeof(T) != each.element || alignof(T) != each.unit) return;
      for (const std::size_t count : {1U, 7U, 19U, 37U, 70U, 257U, 1025U}) {
        for (const Layout& layout : layouts) {
          Operands in = window(0, count);
          const Strided<char> out = output.clear(layout, each.element, each.unit, count);
          output.fill(data_in<slot()>().data());
          std::get<slot()>(in) = {reinterpret_cast<const T*>(out.first()), out.stride(), count};
          each.run(in, out);
          ASSERT_TRUE(output.holds_only(wanted.data())) << "operand " << slot() << ", " << count << ' ' << layout.name;
        }
      }
    });
  });
}

TEST_F(BatchMemory, AnOperandOfAnotherLengthIsMisuseAndNothingIsWritten) {
  const std::vector<char> untouched(20 * sizeof(Color), '\xff');
  for_every_call_and_level([&](const Call& each) {
    for_each_slot([&](auto slot) {
      if (!each.uses(slot)) return;
      for (const std::size_t wrong : {0U, 1U, 19U, 21U}) {
        Operands in = window(0, 20);
        std::get<slot()>(in) = std::get<slot()>(window(0, wrong));
        const Strided<char> out = output.clear(layouts[1], each.element, each.unit, 20);
        ASSERT_EQ(misuse_in([&] { each.run(in, out); }), "a batch's ranges have different lengths\n") << slot();
        ASSERT_TRUE(output.holds_only(untouched.data()));
      }
    });
  });
}

TEST_F(BatchMemory, NothingIsAllocated) {
  for_every_call_and_level([&](const Call& each) {
    const Operands in = window(0, total);
    const Strided<char> out = output.clear(layouts[0], each.element, each.unit, total);
    EXPECT_EQ(allocations_in([&] { each.run(in, out); }), 0U);
  });
}

} // namespace
} // namespace lissom::test
