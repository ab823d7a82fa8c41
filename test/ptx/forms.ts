// Every form of every instruction that is emulated, as it is compared with an NVIDIA GPU.

export interface Form {
  /** A line break starts another asm statement. */
  ptx: string;
  /** A letter for each output, a colon, and one for each input. See KINDS in program.ts. */
  signature: string;
  /** How far an approximate result may be from NVIDIA's: the larger of the two. */
  error?: { relative: number; absolute: number };
}

const REGISTERS: Record<string, string> = { f16: "x", f16x2: "X", bf16: "b", bf16x2: "B", f32: "f", f64: "d" };
const register = (type: string): string =>
  REGISTERS[type] ?? { 8: "r", 16: "h", 32: "r", 64: "l" }[type.slice(1)] ?? "r";

/** `a{b,c}d` gives `abd` and `acd`. Braces with a space in them are PTX's own. */
function expand(pattern: string): string[] {
  const choice = /\{([^{} %]*,[^{} %]*)\}/.exec(pattern);
  if (!choice) return [pattern];
  return choice[1].split(",").flatMap((option) => expand(pattern.replace(choice[0], option)));
}

/** In the signature, T is the register of the instruction's first type and U that of its last. */
function forms(signature: string, ...patterns: string[]): Form[] {
  return patterns.flatMap(expand).map((text) => {
    const types = [...text.matchAll(/\.([bus]\d+|b?f\d+(?:x2)?)\b/g)].map((match) => match[1]);
    const [first, last] = [register(types[0] ?? ""), register(types.at(-1) ?? "")];
    const operands = [...signature.replace(":", "")].map((_, position) => `%${position}`).join(", ");
    return {
      ptx: text.endsWith(";") || text.endsWith("}") ? text : `${text} ${operands};`,
      signature: signature.replaceAll("T", first).replaceAll("U", last),
    };
  });
}

/** For an instruction that writes the predicate p, and may read q from the last input. */
function predicate(signature: string, ...patterns: string[]): Form[] {
  return forms(signature, ...patterns).map((form) => ({
    ...form,
    ptx: `{ .reg .pred p, q; setp.lt.s32 q, %${signature.length - 2}, 0; ${form.ptx} selp.u32 %0, 1, 0, p; }`,
  }));
}

function approximate(relative: number, absolute: number, signature: string, ...patterns: string[]): Form[] {
  return forms(signature, ...patterns).map((form) => ({ ...form, error: { relative, absolute } }));
}

const INT = "{u,s}{16,32,64}";
const WORD = "{u,s}{32,64}";
const BITS = "b{16,32,64}";
const ROUND = "{rn,rz,rm,rp}";
const WHOLE = "{rni,rzi,rmi,rpi}";
const RELATION = "{eq,ne,lt,le,gt,ge}";
const HALF = "{f16,f16x2,bf16,bf16x2}";

const integers = [
  forms("T:TT", `{add,sub,mul.lo,mul.hi,div,rem,min,max}.${INT}`, "{add,sub}.sat.s32", "mul24.{lo,hi}.{u,s}32"),
  forms("T:TTT", `{mad.lo,mad.hi,sad}.${INT}`, "mad24.{lo,hi}.{u,s}32", "{mad,mad24}.hi.sat.s32"),
  forms("T:T", "{abs,neg}.s{16,32,64}"),
  forms("r:hh", "mul.wide.{u,s}16"),
  forms("l:rr", "mul.wide.{u,s}32"),
  forms("r:hhr", "mad.wide.{u,s}16"),
  forms("l:rrl", "mad.wide.{u,s}32"),
  forms("r:rrr", "{dp4a,dp2a.lo,dp2a.hi}.{u,s}32.{u,s}32"),
  forms(
    "r:r",
    "add.s32 %0, %1, -5;",
    "mul.lo.u32 %0, %1, 0x9e3779b9;",
    "min.s32 %0, %1, 0x80000000;",
    "div.s32 %0, %1, -7;",
  ),
  forms("l:l", "add.u64 %0, %1, -1;", "and.b64 %0, %1, 0xffffffff00000000;", "max.s64 %0, %1, -(1 << 40);"),
];

const carries = ["u32", "s32", "u64"].flatMap((t) => [
  forms("TT:TTTT", `{add,sub}.cc.${t} %0, %2, %3; {addc,subc}.${t} %1, %4, %5;`),
  forms("TT:TTTT", `{add,sub}.cc.${t} %0, %2, %3; {addc,subc}.cc.${t} %0, %4, %5; addc.${t} %1, 0, 0;`),
  forms("TT:TTTT", `mad.{lo,hi}.cc.${t} %0, %2, %3, %4; madc.{lo,hi}.${t} %1, %2, %3, %5;`),
  forms("TT:TTTT", `add.cc.${t} %0, %4, %5; madc.{lo,hi}.cc.${t} %0, %2, %3, %0; addc.${t} %1, 0, 0;`),
  forms("TT:TTTT", `add.cc.${t} %0, %2, %3;\naddc{,.cc}.${t} %1, %4, %5;`),
]);

const bits = [
  forms("T:TT", `{and,or,xor}.${BITS}`),
  forms("T:T", `{not,cnot}.${BITS}`, "brev.b{32,64}", `shl.${BITS} %0, %1, {7,64};`, `shr.${INT} %0, %1, {7,64};`),
  forms("T:Tr", `shl.${BITS}`, `shr.{b,u,s}{16,32,64}`, "szext.{clamp,wrap}.{u,s}32", "bmsk.{clamp,wrap}.b32"),
  forms("r:T", "{popc,clz}.b{32,64}", `bfind{,.shiftamt}.${WORD}`),
  forms("T:Trr", `bfe.${WORD}`),
  forms("T:TTrr", "bfi.b{32,64}"),
  forms("r:rrr", "shf.{l,r}.{clamp,wrap}.b32", "prmt.b32{,.f4e,.b4e,.rc8,.ecl,.ecr,.rc16}"),
  forms("r:rrr", "lop3.b32 %0, %1, %2, %3, {0x96,0x80,0xfe,0xea,0x6a,0xd2,0xb8,0xe8,0x1b,0,0xff};"),
  forms("l:rr", "mov.b64 %0, {%1, %2};"),
  forms("l:hhhh", "mov.b64 %0, {%1, %2, %3, %4};"),
  forms("r:hh", "mov.b32 %0, {%1, %2};"),
  forms("rr:l", "mov.b64 {%0, %1}, %2;"),
  forms("hh:r", "mov.b32 {%0, %1}, %2;"),
  forms("r:d", "mov.b64 {_, %0}, %1;"),
  forms("d:rr", "mov.b64 %0, {%1, %2};"),
  forms("f:r", "mov.b32"),
  forms("r:f", "mov.b32"),
  forms("T:T", `mov.{u16,s32,u64,f32,f64}`),
];

const comparisons = [
  predicate("r:TTr", `setp.${RELATION}.{s16,u32,s32,s64} p, %1, %2;`, "setp.{lo,ls,hi,hs}.u64 p, %1, %2;"),
  predicate("r:TTr", "setp.{eq,ne,lt,le,gt,ge,equ,neu,ltu,leu,gtu,geu,num,nan}.{f32,f64} p, %1, %2;"),
  predicate("r:TTr", "setp.{eq,lt}.ftz.f32 p, %1, %2;", "setp.lt.{and,or,xor}.s32 p, %1, %2, {q,!q};"),
  predicate(
    "r:TTr",
    "setp.lt.or.s32 q|p, %1, %2, q;",
    "setp.lt.u32 p, %1, %2; {and,or,xor}.pred p, p, q; not.pred p, p;",
  ),
  predicate("r:Tr", "testp.{finite,infinite,number,notanumber,normal,subnormal}.{f32,f64} p, %1;"),
  forms("T:UU", "set.{lt,ne}.{u32,s32,f32}.{s32,u64,f32}"),
  forms("T:TTU", "slct.{u16,s32,b64,f32}.{s32,f32}", "slct.ftz.u32.f32"),
  forms("r:rr", "{ .reg .pred p; setp.lt.u32 p, %1, %2; @p sub.u32 %0, %2, %1; @!p mov.u32 %0, 7; }"),
];

const floats = [
  forms("T:TT", `{add,sub,mul}{,.rn,.rz,.rm,.rp}.{f32,f64}`, `div.${ROUND}.{f32,f64}`, "copysign.{f32,f64}"),
  forms(
    "f:ff",
    "{add,sub,mul}.{rn,rz}{.ftz,.sat}.f32",
    "div.{rn,rz}.ftz.f32",
    "mul.ftz.f32",
    "{min,max}{,.ftz,.NaN}.f32",
  ),
  forms("d:dd", "{min,max}.f64"),
  forms("T:TTT", `fma.${ROUND}.{f32,f64}`, "mad.rn.{f32,f64}", "fma.{rn,rz}{.ftz,.sat,.ftz.sat}.f32"),
  forms("T:T", `{rcp,sqrt}.${ROUND}.{f32,f64}`, "{rcp,sqrt}.rn.ftz.f32", "{abs,neg}.{f32,ftz.f32,f64}"),
  forms("f:f", "mul.f32 %0, %1, {0f3FB8AA3B,0.1,-2.5e10,0f7F800000};"),
  // The exact product lies a little below the least normal number.
  forms(
    "f:f",
    "mul.rn.ftz.f32 %0, %1, {0f007FFFFF,0f00800001,0f00FFFFFF};",
    "fma.rn.ftz.f32 %0, %1, 0f80800000, 0f00800000;",
  ),
  forms(
    "f:r",
    "{ .reg .b32 a; and.b32 a, %1, 0xff; shl.b32 a, a, 20; add.u32 a, a, 0x2c000000; fma.rn.ftz.f32 %0, a, 0f80800000, 0f00800000; }",
  ),
  forms("d:d", "add.f64 %0, %1, {0d3FF0000000000001,0.1};"),
  forms("T:TT", `{add,sub,mul,min,max}.${HALF}`),
  forms("T:TTT", `fma.rn.${HALF}`),
  forms("T:T", `{neg,abs}.${HALF}`),
];

const conversions = [
  forms(
    "T:U",
    "cvt.{u,s}{8,16,32,64}.{s8,u16,s32,u64}",
    "cvt.sat.{u8,s8,u16,s16,u32}.{s32,u64}",
    "cvt.sat.{s32.u32,s32.s64,u64.s64,s64.u64}",
  ),
  forms("T:U", `cvt.${WHOLE}.${WORD}.{f32,f64}`, "cvt.{rni,rzi}.{u,s}{8,16}.{f32,f64}", "cvt.rni.sat.{u8,s8}.f32"),
  forms("T:U", `cvt.${ROUND}.{f32,f64}.${WORD}`, "cvt.rn.f32.{u8,s8,u16,s16}", `cvt.${WHOLE}.{f32.f32,f64.f64}`),
  forms(
    "T:U",
    `cvt.${ROUND}.f32.f64`,
    "cvt{,.ftz}.f64.f32",
    "cvt.{sat,ftz}.f32.f32",
    "cvt.rn.ftz.f32.f64",
    "cvt.rpi.ftz.s32.f32",
  ),
  forms("T:U", `cvt.${ROUND}.{f16,bf16}.{f32,f64,s32}`, "cvt.{f32,f64}.{f16,bf16}", "cvt.rn.sat.f16.f32"),
  forms("T:U", "cvt.{rni,rzi}.{s16,s32,u64}.{f16,bf16}", "cvt.{rni,rmi}.f16.f16"),
  forms("T:ff", "cvt.{rn,rz}.{f16x2,bf16x2}.f32"),
];

const SIGNS = "{u32.u32.u32,s32.s32.s32}";
const video = [
  forms(
    "r:rr",
    "{vadd,vsub,vabsdiff,vmin,vmax}.{u32.u32.u32,s32.s32.s32,u32.s32.u32,s32.s32.s32.sat}",
    "{vsub,vabsdiff,vmin,vmax}.u32.u32.u32.sat",
  ),
  forms(
    "r:rrr",
    `{vadd,vsub}.{u32.u32.u32.add,s32.s32.s32.add,s32.s32.s32.max} %0, %1.b1, %2.h1, %3;`,
    `{vabsdiff,vmin,vmax}.${SIGNS}.{add,min,max} %0, %1{,.b1}, %2{,.h1}, %3;`,
  ),
  forms(
    "r:rrr",
    "{vadd,vsub}.s32.s32.s32{,.sat}.{add,min,max}",
    `vabsdiff.${SIGNS}.sat.{add,min,max}`,
    "vsub.u32.u32.u32{,.sat}.add",
  ),
  forms("r:rr", "{vshl,vshr}.{u32.u32,s32.s32}.u32.{clamp,wrap}", `vset.{u32.u32,s32.u32}.${RELATION}`),
  forms("r:rrr", "{vshl,vshr}.u32.u32.u32.{clamp,wrap}.add", `vmad.${SIGNS} %0, %1{,.h0}, %2{,.b3}, %3;`),
  forms("r:rrr", `{vadd,vsub,vmin,vmax,vavrg}{2,4}.${SIGNS}{,.sat}`, `vabsdiff{2,4}.${SIGNS}{,.add}`),
  forms("r:rrr", `vset{2,4}.{u32.u32,s32.s32}.${RELATION}`, "vset{2,4}.u32.u32.ne.add"),
];

const SHARED = "{ .reg .u64 a; .reg .u32 o; cvta.to.shared.u64 a, %2; cvt.u32.u64 o, a;";
const memory = [
  forms("T:pT", "st.u{8,16,32,64} [%1+8], %2; ld.u64 %0, [%1+8];").map((form) => ({
    ...form,
    signature: `l${form.signature.slice(1)}`,
  })),
  forms(
    "U:pl",
    "st.global.u64 [%1], %2; ld.global.{u8,s8,u16,s16,u32,s32,f32} %0, [%1+4];",
    "st.b64 [%1], %2; ld.{s64,f64} %0, [%1];",
  ),
  forms(
    "r:pr",
    "st.{global.cg,global.cs,global.wb,global.wt,volatile,relaxed.gpu,release.sys}.u32 [%1], %2; ld.u32 %0, [%1];",
  ),
  forms(
    "r:pr",
    "st.u32 [%1], %2; ld.{global.ca,global.cg,global.cs,global.cv,global.lu,volatile,acquire.gpu,global.L2::128B}.u32 %0, [%1];",
  ),
  forms("ll:prrrr", "st{,.volatile}.v4.b32 [%2], {%3, %4, %5, %6}; ld{,.volatile}.v2.u64 {%0, %1}, [%2];"),
  forms("ff:pff", "st.v2.f32 [%2], {%3, %4}; {membar.gl,membar.cta,fence.acq_rel.sys}; ld.v2.f32 {%1, %0}, [%2];"),
  forms("rr:pr", "prefetch.global.L2 [%2]; st.u32 [%2], %3; ld.v4.s8 {%0, _, _, %1}, [%2];"),
  forms(
    "rr:srr",
    `${SHARED} st.shared.v2.u32 [o+8], {%3, %4}; ld.shared.u32 %0, [o+12]; cvta.shared.u64 a, a; ld.u32 %1, [a+8]; }`,
  ),
  predicate("r:sr", "isspacep.{shared,global,local} p, %1;"),
  forms(
    "TT:pTT",
    ...[
      "add.u32",
      "add.s32",
      "add.u64",
      "add.f32",
      "add.f64",
      "inc.u32",
      "dec.u32",
      ...expand(`{min,max}.${WORD}`),
      ...expand("{and,or,xor,exch}.b{32,64}"),
    ].map((operation) => {
      const type = operation.split(".")[1];
      return `st.${type} [%2], %3; atom.global.${operation} %0, [%2], %4; ld.${type} %1, [%2];`;
    }),
  ),
  forms(
    "TT:pTTT",
    ...["b32", "b64"].map((t) => `st.${t} [%2], %3; atom.acq_rel.gpu.cas.${t} %0, [%2], %4, %5; ld.${t} %1, [%2];`),
  ),
  forms("r:prr", "st.u32 [%1], %2; red.release.{gpu,sys}.global.add.u32 [%1], %3; ld.u32 %0, [%1];"),
];

const threads = [
  forms(
    "r:",
    "mov.u32 %0, %%{laneid,lanemask_eq,lanemask_lt,lanemask_le,lanemask_gt,lanemask_ge};",
    "mov.u32 %0, WARP_SZ;",
  ),
  forms("r:", "mov.u32 %0, %%{tid,ntid,ctaid,nctaid}.{x,y};", "bar.warp.sync -1; activemask.b32 %0;"),
  forms("rr:rrr", "{ .reg .pred p; shfl.sync.{up,down,bfly,idx}.b32 %0|p, %2, %3, %4, -1; selp.u32 %1, 1, 0, p; }"),
  forms("f:f", "shfl.sync.{up,down,bfly,idx}.b32 %0, %1, 3, {0x1f,0x181f,0x1000}, 0xffffffff;"),
  predicate("r:w", "vote.sync.{all,any,uni}.pred p, {q,!q}, -1;", "bar.red.{and,or}.pred p, 0, q;"),
  forms("r:w", "{ .reg .pred q; setp.lt.s32 q, %1, 0; vote.sync.ballot.b32 %0, q, -1; }"),
  forms("r:w", "{ .reg .pred q; setp.lt.s32 q, %1, 0; bar.sync 0; bar.red.popc.u32 %0, 0, q; }"),
  forms(
    "r:T",
    "match.any.sync.b{32,64} %0, %1, -1;",
    "redux.sync.{add.u32,add.s32,min.u32,min.s32,max.u32,max.s32,and.b32,or.b32,xor.b32} %0, %1, -1;",
  ),
];

// Each bound is the instruction's own error and one unit in the last place for the library's function.
const SUBNORMAL_STEP = 2 ** -149;
const approximations = [
  approximate(2 ** -22, SUBNORMAL_STEP, "f:f", "{rcp,sqrt,rsqrt}.approx{,.ftz}.f32"),
  approximate(3 * 2 ** -23, 2 * SUBNORMAL_STEP, "f:f", "ex2.approx{,.ftz}.f32"),
  approximate(3 * 2 ** -23, 2 ** -22, "f:f", "lg2.approx{,.ftz}.f32"),
  approximate(0, 2 ** -20.5, "f:a", "{sin,cos}.approx{,.ftz}.f32"),
  approximate(2 ** -11, 0, "f:f", "tanh.approx.f32"),
  approximate(3 * 2 ** -23, 2 * SUBNORMAL_STEP, "f:ff", "div.{approx,full}{,.ftz}.f32"),
  approximate(2 ** -19, 0, "d:d", "{rcp,rsqrt}.approx.ftz.f64"),
  approximate(2 ** -51, 0, "d:d", "rsqrt.approx.f64"),
  approximate(2 ** -9.9, 2 ** -24, "T:T", "ex2.approx.f16{,x2}"),
  approximate(0, 2 ** -10.987, "T:T", "tanh.approx.f16{,x2}"),
  approximate(2 ** -7, 0, "T:T", "ex2.approx.ftz.bf16{,x2}"),
  approximate(0, 2 ** -8, "T:T", "tanh.approx.bf16{,x2}"),
];

export const FORMS: Form[] = [
  integers,
  carries,
  bits,
  comparisons,
  floats,
  conversions,
  video,
  memory,
  threads,
  approximations,
].flat(2);
