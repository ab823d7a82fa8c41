/** The calls that take a device variable, to its position among their arguments. */
export const SYMBOL_POSITIONS: Readonly<Record<string, number>> = {
  cudaMemcpyToSymbol: 0,
  cudaMemcpyToSymbolAsync: 0,
  cudaMemcpyFromSymbol: 1,
  cudaMemcpyFromSymbolAsync: 1,
  cudaGetSymbolAddress: 1,
  cudaGetSymbolSize: 1,
};
