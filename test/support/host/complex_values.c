#include "check.h"
#include "host_complex.h"

static int near(double value, double expected) { return fabs(value - expected) <= 1e-6 * fabs(expected); }

static void checkFloat(float unit) {
  const hipFloatComplex z = make_hipFloatComplex(3 * unit, -4 * unit);
  const hipFloatComplex quotient = hipifyCdivf(make_hipFloatComplex(11 * unit, 2 * unit), z);
  CHECK(near(hipifyCabsf(z), 5.0 * unit) && near(quotient.x, 1) && near(quotient.y, 2));
}

static void checkDouble(double unit) {
  const hipDoubleComplex z = make_hipDoubleComplex(3 * unit, -4 * unit);
  const hipDoubleComplex quotient = hipifyCdiv(make_hipDoubleComplex(11 * unit, 2 * unit), z);
  CHECK(near(hipifyCabs(z), 5 * unit) && near(quotient.x, 1) && near(quotient.y, 2));
}

int main(void) {
  checkFloat(1), checkFloat(1e30f), checkFloat(1e-30f);
  checkDouble(1), checkDouble(1e200), checkDouble(1e-200);
  CHECK(hipifyCabsf(make_hipFloatComplex(0, 0)) == 0);
  return puts("done") < 0;
}
