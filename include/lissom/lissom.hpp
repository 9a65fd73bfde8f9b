// All of Lissom but the opt-in <lissom/simd.hpp>.
#pragma once

#include <lissom/curves.hpp>

#include <lissom/curve/any_curve.hpp>
#include <lissom/curve/bake.hpp>
#include <lissom/curve/catalog.hpp>
#include <lissom/curve/keyframes.hpp>
#include <lissom/curve/linear_stops.hpp>
#include <lissom/curve/text.hpp>

#include <lissom/value/angle.hpp>
#include <lissom/value/blend.hpp>
#include <lissom/value/follow.hpp>
#include <lissom/value/gradient.hpp>
#include <lissom/value/half.hpp>
#include <lissom/value/lerp.hpp>
#include <lissom/value/spring.hpp>
#include <lissom/value/time.hpp>

#include <lissom/batch/ease.hpp>
#include <lissom/batch/effect.hpp>
#include <lissom/batch/follow.hpp>
#include <lissom/batch/lerp.hpp>
#include <lissom/batch/sample.hpp>
#include <lissom/batch/simd_level.hpp>

#include <lissom/tween/await.hpp>
#include <lissom/tween/chain.hpp>
#include <lissom/tween/pool.hpp>
#include <lissom/tween/relative.hpp>
#include <lissom/tween/timeline.hpp>
#include <lissom/tween/tween.hpp>
