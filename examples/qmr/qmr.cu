// Solves a sparse non-symmetric system in quad precision by the quasi-minimal residual method (Freund and Nachtigal,
// 1991), without look-ahead. The system is convection and diffusion on a square grid. One thread holds each row.
#include <cstdio>
#include <vector>

#include "quad.cuh"

const int SIDE = 8, ROWS = SIDE * SIDE, MOST_STEPS = 200;
const double TOLERANCE = 1e-29;

// Compressed sparse rows.
struct Matrix {
  int *starts, *columns;
  double *values;
};

struct History {
  int steps;
  // Each |b - Ax| / |b|, computed afresh from x.
  double residuals[MOST_STEPS];
};

__device__ Quad times(Matrix matrix, Quad own) {
  __shared__ Quad vector[ROWS];
  __syncthreads();
  vector[threadIdx.x] = own;
  __syncthreads();
  Quad sum = quad(0);
  for (int at = matrix.starts[threadIdx.x]; at < matrix.starts[threadIdx.x + 1]; ++at)
    sum = sum + quad(matrix.values[at]) * vector[matrix.columns[at]];
  return sum;
}

__device__ Quad length(Quad own) { return root(block_sum(own * own)); }

__global__ void solve(Matrix matrix, Matrix transposed, History *history) {
  const Quad zero = quad(0), one = quad(1), b = one / quad(1 + threadIdx.x), size = length(b);
  // v and w are the two Lanczos vectors, p and q their search directions, and d the change in x.
  Quad x = zero, v = b, w = b, p = zero, q = zero, d = zero;
  Quad rho = size, xi = size, gamma = one, eta = zero - one, theta = zero, epsilon = one;
  for (int step = 0; step < MOST_STEPS; ++step) {
    v = v / rho;
    w = w / xi;
    const Quad delta = block_sum(w * v);
    p = v - xi * delta / epsilon * p;
    q = w - rho * delta / epsilon * q;
    const Quad image = times(matrix, p);
    epsilon = block_sum(q * image);
    const Quad beta = epsilon / delta, last_rho = rho, last_gamma = gamma, last_theta = theta;
    v = image - beta * v;
    w = times(transposed, q) - beta * w;
    rho = length(v);
    xi = length(w);
    theta = rho / (last_gamma * root(beta * beta));
    gamma = one / root(one + theta * theta);
    eta = zero - eta * last_rho * gamma * gamma / (beta * last_gamma * last_gamma);
    d = eta * p + last_theta * gamma * last_theta * gamma * d;
    x = x + d;

    const double residual = rounded(length(b - times(matrix, x)) / size);
    if (threadIdx.x == 0) history->residuals[history->steps++] = residual;
    if (!(residual > TOLERANCE)) break;
  }
}

template <class T> T *shared_copy(const std::vector<T> &values) {
  T *copy;
  cudaMallocManaged(&copy, values.size() * sizeof(T));
  memcpy(copy, values.data(), values.size() * sizeof(T));
  return copy;
}

// The flow's direction is all that tells the matrix from its transpose.
Matrix convection(double flow) {
  std::vector<int> starts{0}, columns;
  std::vector<double> values;
  for (int row = 0; row < ROWS; ++row) {
    const auto couple = [&](bool is_inside, int column, double value) {
      if (is_inside) columns.push_back(column), values.push_back(value);
    };
    couple(row >= SIDE, row - SIDE, -1 - flow / 2);
    couple(row % SIDE > 0, row - 1, -1 - flow);
    couple(true, row, 4);
    couple(row % SIDE < SIDE - 1, row + 1, -1 + flow);
    couple(row < ROWS - SIDE, row + SIDE, -1 + flow / 2);
    starts.push_back(columns.size());
  }
  return {shared_copy(starts), shared_copy(columns), shared_copy(values)};
}

int main() {
  History *history = shared_copy(std::vector<History>(1));
  solve<<<1, ROWS>>>(convection(0.375), convection(-0.375), history);
  if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) return puts("the kernel failed"), 2;
  for (int step = 0; step < history->steps; ++step) printf("%3d %.17e\n", step + 1, history->residuals[step]);
  const bool has_converged = history->residuals[history->steps - 1] <= TOLERANCE;
  puts(has_converged ? "converged" : "did not converge");
  return !has_converged;
}
