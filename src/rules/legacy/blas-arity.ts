// How many arguments each routine of the first cuBLAS API takes. The second API's always take more.

/** A dot stands for a letter that gives the precision. */
const ARITIES: [RegExp, number][] = [
  [/^(?:I.am(?:ax|in)|..?(?:nrm2|asum))$/, 3],
  [/^(?:..?scal|.rotg)$/, 4],
  [/^.(?:dot[uc]?|copy|swap|rotmg)$/, 5],
  [/^.(?:axpy|rotm|[sh]pr)$/, 6],
  [/^(?:..?rot|.tp[ms]v|.syr|.her)$/, 7],
  [/^.(?:tr[ms]v|[sh]pr2)$/, 8],
  [/^.(?:tb[ms]v|[sh]pmv|ger[uc]?|syr2|her2)$/, 9],
  [/^.(?:symv|hemv|syrk|herk)$/, 10],
  [/^.(?:gemv|[sh]bmv|tr[ms]m)$/, 11],
  [/^.(?:syr2k|her2k|symm|hemm)$/, 12],
  [/^.(?:gbmv|gemm)$/, 13],
  [/^GetVersion$/, 1],
];

export function firstApiArity(routine: string): number | undefined {
  const bare = routine.replace(/^cublas/, "");
  return ARITIES.find(([pattern]) => pattern.test(bare))?.[1];
}
