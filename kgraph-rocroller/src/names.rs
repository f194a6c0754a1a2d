//! Enums that several kinds of element share.
//!
//! `Unset` is what rocRoller writes for a value that was never set. It cannot read that, so no
//! default is `Unset`.

use kgraph_core::names;

names! {
    /// A kind of register.
    RegType {
        Literal, SGPR, #[default] VGPR, ACCVGPR, LDS, Label, NullLiteral, SCC, M0, VCC,
        #[kgraph(rename = "VCC_LO")] VccLo,
        #[kgraph(rename = "VCC_HI")] VccHi,
        EXEC,
        #[kgraph(rename = "EXEC_LO")] ExecLo,
        #[kgraph(rename = "EXEC_HI")] ExecHi,
        TTMP7, TTMP9, Constant,
        #[kgraph(rename = "Count")] Unset,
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
        Literal, #[default] None,
        #[kgraph(rename = "INVALID")] Unset,
    }

    /// A tile's part in a matrix multiplication.
    LayoutType {
        #[kgraph(rename = "SCRATCH")] Scratch,
        #[kgraph(rename = "MATRIX_A")] MatrixA,
        #[kgraph(rename = "MATRIX_B")] MatrixB,
        #[kgraph(rename = "MATRIX_ACCUMULATOR")] MatrixAccumulator,
        #[kgraph(rename = "ROW_MAJOR")] RowMajor,
        #[kgraph(rename = "COLUMN_MAJOR")] ColumnMajor,
        #[default] None,
        #[kgraph(rename = "INVALID")] Unset,
    }

    /// Where a block-scaled operand has its scales.
    ScaleMode {
        #[default] None, SingleScale, Separate, Inline,
        #[kgraph(rename = "Invalid")] Unset,
    }

    /// What a kernel does with an argument.
    #[kgraph(rename_all = "snake_case")]
    DataDirection { #[default] ReadOnly, WriteOnly, ReadWrite, }
}
