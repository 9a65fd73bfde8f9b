#include "support/beziers.hpp"
#include "support/harness.hpp"

#include <QEasingCurve>
#include <QPointF>

namespace lissom::bench {
namespace {

const Registrar qt_beziers([] {
  for (const auto& [name, curve] : beziers) {
    Case{"bezier", name, 65'536}.add("qt", [bezier = curve] {
      QEasingCurve spline(QEasingCurve::BezierSpline);
      spline.addCubicBezierSegment({bezier.x1(), bezier.y1()}, {bezier.x2(), bezier.y2()}, {1, 1});
      return array_trial(65'536, bezier,
                         in_a_loop([spline](float t) { return static_cast<float>(spline.valueForProgress(t)); }));
    });
  }
});

} // namespace
} // namespace lissom::bench
