// The constexpr curves alone. This header is the quickest to compile.
#pragma once

#include <lissom/curve/calculus.hpp>
#include <lissom/curve/combinators.hpp>
#include <lissom/curve/cubic_bezier.hpp>
#include <lissom/curve/families.hpp>
#include <lissom/curve/mirror.hpp>
#include <lissom/curve/spring_curve.hpp>
#include <lissom/curve/steps.hpp>
