//! Enums that several kinds of element share. Each default is upstream's spelling of "unset".

use crate::macros::names;

names! {
    /// A kind of register.
    RegType {
        Literal, SGPR, VGPR, ACCVGPR, LDS, Label, NullLiteral, SCC, M0, VCC,
        #[kgraph(rename = "VCC_LO")] VccLo,
        #[kgraph(rename = "VCC_HI")] VccHi,
        EXEC,
        #[kgraph(rename = "EXEC_LO")] ExecLo,
        #[kgraph(rename = "EXEC_HI")] ExecHi,
        TTMP7, TTMP9, Constant,
        #[default] #[kgraph(rename = "Count")] Unset,
    }

    /// Where a tile lives, and how it gets there.
    MemoryType {
        Global, LDS, AGPR, VGPR,
        #[kgraph(rename = "WAVE")] Wave,
        #[kgraph(rename = "WAVE_LDS")] WaveLds,
        #[kgraph(rename = "WAVE_SPLIT")] WaveSplit,
        #[kgraph(rename = "WAVE_Direct2LDS")] WaveDirect2Lds,
        #[kgraph(rename = "WAVE_SWIZZLE")] WaveSwizzle,
        #[kgraph(rename = "WAVE_FROM_GLOBAL")] WaveFromGlobal,
        #[kgraph(rename = "WAVE_LDS_FROM_GLOBAL")] WaveLdsFromGlobal,
        #[kgraph(rename = "WAVE_TDMToLDS")] WaveTdmToLds,
        Literal, None,
        #[default] #[kgraph(rename = "INVALID")] Unset,
    }

    /// A tile's part in a matrix multiplication.
    LayoutType {
        #[kgraph(rename = "SCRATCH")] Scratch,
        #[kgraph(rename = "MATRIX_A")] MatrixA,
        #[kgraph(rename = "MATRIX_B")] MatrixB,
        #[kgraph(rename = "MATRIX_ACCUMULATOR")] MatrixAccumulator,
        None,
        #[default] #[kgraph(rename = "INVALID")] Unset,
    }

    /// Where a block-scaled operand has its scales.
    ScaleMode {
        None, SingleScale, Separate, Inline,
        #[default] #[kgraph(rename = "Invalid")] Unset,
    }

    /// What a kernel does with an argument.
    #[kgraph(rename_all = "snake_case")]
    DataDirection { #[default] ReadOnly, WriteOnly, ReadWrite, }
}
