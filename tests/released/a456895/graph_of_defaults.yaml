control:
  elements:
    - id: 1
      type: Node.Kernel
    - id: 2
      type: Node.Scope
    - id: 3
      type: Node.Block
    - id: 4
      type: Node.NOP
    - id: 5
      type: Node.Barrier
    - id: 6
      type: Node.WaitZero
    - id: 7
      type: Node.StoreLinear
    - id: 8
      type: Node.StoreVGPR
    - id: 9
      type: Node.SeedPRNG
      addTID: false
      addTIDStr: '0'
    - id: 10
      type: Node.Deallocate
    - id: 11
      type: Node.ComputeIndex
      forward: false
      isDirect2LDS: false
      valueType: None
      offsetType: None
      strideType: None
    - id: 12
      type: Node.TensorContraction
      aDims: []
      bDims: []
      scaleModeA: None
      scaleModeB: None
      scaleStridesA: []
      scaleStridesB: []
      scalePreShuffledTileA: []
      scalePreShuffledTileB: []
      accType: {dataType: Float, pointerType: Value}
    - id: 13
      type: Node.SetCoordinate
      value: {is-null: true}
      valueStr: nullptr
    - id: 14
      type: Node.SetCoordinate
      value: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      valueStr: 1:U32
    - id: 15
      type: Node.UnrollOp
      size: {is-null: true}
      sizeStr: nullptr
    - id: 16
      type: Node.UnrollOp
      size: {type: LiteralValue.UInt32, dataType: UInt32, value: 2}
      sizeStr: 2:U32
    - id: 17
      type: Node.ForLoopOp
      loopName: ''
      condition: {is-null: true}
      conditionStr: nullptr
    - id: 18
      type: Node.ForLoopOp
      loopName: K
      condition: {type: LiteralValue.Bool, dataType: Bool, value: true}
      conditionStr: 1:BL
    - id: 19
      type: Node.DoWhileOp
      loopName: ''
      condition: {is-null: true}
      conditionStr: nullptr
    - id: 20
      type: Node.DoWhileOp
      loopName: K
      condition: {type: LiteralValue.Bool, dataType: Bool, value: true}
      conditionStr: 1:BL
    - id: 21
      type: Node.ConditionalOp
      conditionName: ''
      condition: {is-null: true}
      conditionStr: nullptr
    - id: 22
      type: Node.ConditionalOp
      conditionName: C
      condition: {type: LiteralValue.Bool, dataType: Bool, value: true}
      conditionStr: 1:BL
    - id: 23
      type: Node.AssertOp
      assertName: ''
      condition: {is-null: true}
      conditionStr: nullptr
    - id: 24
      type: Node.AssertOp
      assertName: A
      condition: {type: LiteralValue.Bool, dataType: Bool, value: true}
      conditionStr: 1:BL
    - id: 25
      type: Node.Assign
      regType: VGPR
      expression: {is-null: true}
      valueCount: 1
      expressionStr: nullptr
    - id: 26
      type: Node.Assign
      regType: SGPR
      expression: {type: LiteralValue.UInt32, dataType: UInt32, value: 1}
      valueCount: 1
      expressionStr: 1:U32
    - id: 27
      type: Node.Exchange
      varType: {dataType: None, pointerType: Value}
    - id: 28
      type: Node.Exchange
      varType: {dataType: Half, pointerType: Value}
    - id: 29
      type: Node.LoadLinear
      varType: {dataType: None, pointerType: Value}
    - id: 30
      type: Node.LoadLinear
      varType: {dataType: Half, pointerType: Value}
    - id: 31
      type: Node.LoadTiled
      varType: {dataType: None, pointerType: Value}
    - id: 32
      type: Node.LoadTiled
      varType: {dataType: Half, pointerType: Value}
    - id: 33
      type: Node.LoadVGPR
      varType: {dataType: None, pointerType: Value}
      scalar: false
    - id: 34
      type: Node.LoadVGPR
      varType: {dataType: Half, pointerType: Value}
      scalar: true
    - id: 35
      type: Node.LoadSGPR
      varType: {dataType: None, pointerType: Value}
    - id: 36
      type: Node.LoadSGPR
      varType: {dataType: Half, pointerType: Value}
    - id: 37
      type: Node.LoadLDSTile
      varType: {dataType: None, pointerType: Value}
      isTransposedTile: false
    - id: 38
      type: Node.LoadLDSTile
      varType: {dataType: Half, pointerType: Value}
      isTransposedTile: false
    - id: 39
      type: Node.LoadTileDirect2LDS
      varType: {dataType: None, pointerType: Value}
    - id: 40
      type: Node.LoadTileDirect2LDS
      varType: {dataType: Half, pointerType: Value}
    - id: 41
      type: Node.LoadTiledTDMToLDS
      varType: {dataType: None, pointerType: Value}
    - id: 42
      type: Node.LoadTiledTDMToLDS
      varType: {dataType: Half, pointerType: Value}
    - id: 43
      type: Node.StoreTiled
      varType: {dataType: None, pointerType: Value}
      bufOpts:
        offen: false
        glc: false
        slc: false
        sc1: false
        lds: false
    - id: 44
      type: Node.StoreTiled
      varType: {dataType: Half, pointerType: Value}
      bufOpts:
        offen: false
        glc: false
        slc: false
        sc1: false
        lds: false
    - id: 45
      type: Node.StoreSGPR
      varType: {dataType: None, pointerType: Value}
      bufOpts:
        offen: false
        glc: false
        slc: false
        sc1: false
        lds: false
    - id: 46
      type: Node.StoreSGPR
      varType: {dataType: Half, pointerType: Value}
      bufOpts:
        offen: false
        glc: false
        slc: false
        sc1: false
        lds: false
    - id: 47
      type: Node.StoreLDSTile
      varType: {dataType: None, pointerType: Value}
    - id: 48
      type: Node.StoreLDSTile
      varType: {dataType: Half, pointerType: Value}
    - id: 49
      type: Node.Multiply
      scaleA: None
      scaleB: None
    - id: 50
      type: Node.Multiply
      scaleA: None
      scaleB: Separate
    - id: 51
      type: Node.UnrollOp
      size: {type: Add, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: Add(nullptr, nullptr)Invalid
    - id: 52
      type: Node.UnrollOp
      size: {type: Subtract, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: Subtract(nullptr, nullptr)Invalid
    - id: 53
      type: Node.UnrollOp
      size: {type: Multiply, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: Multiply(nullptr, nullptr)Invalid
    - id: 54
      type: Node.UnrollOp
      size: {type: MultiplyHigh, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: MultiplyHigh(nullptr, nullptr)Invalid
    - id: 55
      type: Node.UnrollOp
      size: {type: Divide, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: Divide(nullptr, nullptr)Invalid
    - id: 56
      type: Node.UnrollOp
      size: {type: Modulo, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: Modulo(nullptr, nullptr)Invalid
    - id: 57
      type: Node.UnrollOp
      size: {type: ShiftL, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: ShiftL(nullptr, nullptr)Invalid
    - id: 58
      type: Node.UnrollOp
      size: {type: LogicalShiftR, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: LogicalShiftR(nullptr, nullptr)Invalid
    - id: 59
      type: Node.UnrollOp
      size: {type: ArithmeticShiftR, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: ArithmeticShiftR(nullptr, nullptr)Invalid
    - id: 60
      type: Node.UnrollOp
      size: {type: BitwiseAnd, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: BitwiseAnd(nullptr, nullptr)Invalid
    - id: 61
      type: Node.UnrollOp
      size: {type: BitwiseOr, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: BitwiseOr(nullptr, nullptr)Invalid
    - id: 62
      type: Node.UnrollOp
      size: {type: BitwiseXor, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: BitwiseXor(nullptr, nullptr)Invalid
    - id: 63
      type: Node.UnrollOp
      size: {type: GreaterThan, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: GreaterThan(nullptr, nullptr)Invalid
    - id: 64
      type: Node.UnrollOp
      size: {type: GreaterThanEqual, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: GreaterThanEqual(nullptr, nullptr)Invalid
    - id: 65
      type: Node.UnrollOp
      size: {type: LessThan, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: LessThan(nullptr, nullptr)Invalid
    - id: 66
      type: Node.UnrollOp
      size: {type: LessThanEqual, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: LessThanEqual(nullptr, nullptr)Invalid
    - id: 67
      type: Node.UnrollOp
      size: {type: Equal, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: Equal(nullptr, nullptr)Invalid
    - id: 68
      type: Node.UnrollOp
      size: {type: NotEqual, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: NotEqual(nullptr, nullptr)Invalid
    - id: 69
      type: Node.UnrollOp
      size: {type: LogicalAnd, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: LogicalAnd(nullptr, nullptr)Invalid
    - id: 70
      type: Node.UnrollOp
      size: {type: LogicalOr, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: LogicalOr(nullptr, nullptr)Invalid
    - id: 71
      type: Node.UnrollOp
      size: {type: SRConvert_FP8, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: SRConvert_FP8(nullptr, nullptr)FP8
    - id: 72
      type: Node.UnrollOp
      size: {type: SRConvert_BF8, lhs: {is-null: true}, rhs: {is-null: true}}
      sizeStr: SRConvert_BF8(nullptr, nullptr)BF8
    - id: 73
      type: Node.UnrollOp
      size: {type: BitfieldCombine, lhs: {is-null: true}, rhs: {is-null: true}, srcOffset: 0, dstOffset: 0, width: 0}
      sizeStr: BitfieldCombine(nullptr, nullptr, dstOffset:0, srcOffset:0, width:0)Invalid
    - id: 74
      type: Node.UnrollOp
      size: {type: MagicMultiple, arg: {is-null: true}}
      sizeStr: MagicMultiple(nullptr)Invalid
    - id: 75
      type: Node.UnrollOp
      size: {type: MagicShifts, arg: {is-null: true}}
      sizeStr: MagicShifts(nullptr)I
    - id: 76
      type: Node.UnrollOp
      size: {type: MagicShiftAndSign, arg: {is-null: true}}
      sizeStr: MagicShiftAndSign(nullptr)U32
    - id: 77
      type: Node.UnrollOp
      size: {type: Negate, arg: {is-null: true}}
      sizeStr: Negate(nullptr)Invalid
    - id: 78
      type: Node.UnrollOp
      size: {type: BitwiseNegate, arg: {is-null: true}}
      sizeStr: BitwiseNegate(nullptr)Invalid
    - id: 79
      type: Node.UnrollOp
      size: {type: LogicalNot, arg: {is-null: true}}
      sizeStr: LogicalNot(nullptr)Invalid
    - id: 80
      type: Node.UnrollOp
      size: {type: Exponential2, arg: {is-null: true}}
      sizeStr: Exponential2(nullptr)Invalid
    - id: 81
      type: Node.UnrollOp
      size: {type: Exponential, arg: {is-null: true}}
      sizeStr: Exponential(nullptr)Invalid
    - id: 82
      type: Node.UnrollOp
      size: {type: RandomNumber, arg: {is-null: true}}
      sizeStr: RandomNumber(nullptr)Invalid
    - id: 83
      type: Node.UnrollOp
      size: {type: ToScalar, arg: {is-null: true}}
      sizeStr: ToScalar(nullptr)Invalid
    - id: 84
      type: Node.UnrollOp
      size: {type: Convert, arg: {is-null: true}, dataType: None}
      sizeStr: Convert(nullptr)NA
    - id: 85
      type: Node.UnrollOp
      size: {type: Reinterpret, arg: {is-null: true}, dataType: None}
      sizeStr: Reinterpret(nullptr)NA
    - id: 86
      type: Node.UnrollOp
      size: {type: BitFieldExtract, arg: {is-null: true}, dataType: None, width: 0, offset: 0}
      sizeStr: BitFieldExtract(nullptr, width:0, offset:0)NA
    - id: 87
      type: Node.UnrollOp
      size: {type: AddShiftL, lhs: {is-null: true}, r1hs: {is-null: true}, r2hs: {is-null: true}}
      sizeStr: AddShiftL(nullptr, nullptr, nullptr)Invalid
    - id: 88
      type: Node.UnrollOp
      size: {type: ShiftLAdd, lhs: {is-null: true}, r1hs: {is-null: true}, r2hs: {is-null: true}}
      sizeStr: ShiftLAdd(nullptr, nullptr, nullptr)Invalid
    - id: 89
      type: Node.UnrollOp
      size: {type: MultiplyAdd, lhs: {is-null: true}, r1hs: {is-null: true}, r2hs: {is-null: true}}
      sizeStr: MultiplyAdd(nullptr, nullptr, nullptr)Invalid
    - id: 90
      type: Node.UnrollOp
      size: {type: Conditional, lhs: {is-null: true}, r1hs: {is-null: true}, r2hs: {is-null: true}}
      sizeStr: Conditional(nullptr, nullptr, nullptr)Invalid
    - id: 91
      type: Node.UnrollOp
      size: {type: MatrixMultiply, lhs: {is-null: true}, r1hs: {is-null: true}, r2hs: {is-null: true}}
      sizeStr: MatrixMultiply(nullptr, nullptr, nullptr)Invalid
    - id: 92
      type: Node.UnrollOp
      size: {type: ScaledMatrixMultiply, matA: {is-null: true}, matB: {is-null: true}, matC: {is-null: true}, scaleA: {is-null: true}, scaleB: {is-null: true}}
      sizeStr: ScaledMatrixMultiply(nullptr, nullptr, nullptr, nullptr, nullptr)Invalid
    - id: 93
      type: Node.UnrollOp
      size: {type: Concatenate, operands: [], dataType: {dataType: None, pointerType: Value}}
      sizeStr: Concatenate()NA
    - id: 94
      type: Node.UnrollOp
      size: {type: CommandArgument, size: 0, offset: 0, name: '', variableType: {dataType: None, pointerType: Value}, direction: read_only}
      sizeStr: CommandArgument()NA
    - id: 95
      type: Node.UnrollOp
      size: {type: Kernel Argument, name: '', variableType: {dataType: None, pointerType: Value}, dataDirection: read_only, expression: {is-null: true}, offset: 0, size: 0}
      sizeStr: ':NA'
    - id: 96
      type: Node.UnrollOp
      size: {type: DataFlowTag, tag: 0, regType: VGPR, varType: {dataType: None, pointerType: Value}}
      sizeStr: DataFlowTag(0)NA
    - id: 97
      type: Node.UnrollOp
      size: {type: PositionalArgument, slot: 0}
      sizeStr: PositionalArgument(0)Invalid
    - id: 98
      type: Node.UnrollOp
      size: {type: WaveTile, size: {is-null: true}, stride: {is-null: true}, rank: 0, sizes: [], layout: None, vgpr: {is-null: true}}
      sizeStr: WaveTileInvalid
    - id: 99
      type: Node.UnrollOp
      size: {type: LiteralValue.Int32, dataType: Int32, value: 1}
      sizeStr: 1:I
    - id: 100
      type: Node.UnrollOp
      size: {type: RegisterValue, literalValue: {dataType: Int32, value: 1}}
      sizeStr: 1:I
    - id: 101
      type: Node.UnrollOp
      size: {type: Negate, arg: {type: LiteralValue.Int32, dataType: Int32, value: 1}}
      sizeStr: Negate(1:I)I
    - id: 102
      type: Node.UnrollOp
      size: {type: Add, lhs: {type: LiteralValue.Int32, dataType: Int32, value: 1}, rhs: {type: LiteralValue.Int32, dataType: Int32, value: 2}}
      sizeStr: Add(1:I, 2:I)I
    - id: 103
      type: Node.UnrollOp
      size: {type: MultiplyAdd, lhs: {type: LiteralValue.Int32, dataType: Int32, value: 1}, r1hs: {type: LiteralValue.Int32, dataType: Int32, value: 2}, r2hs: {type: LiteralValue.Int32, dataType: Int32, value: 3}}
      sizeStr: MultiplyAdd(1:I, 2:I, 3:I)I
    - id: 104
      type: Node.UnrollOp
      size: {type: Convert, arg: {type: LiteralValue.Int32, dataType: Int32, value: 1}, dataType: Half}
      sizeStr: Convert(1:I)H
    - id: 105
      type: Node.UnrollOp
      size: {type: DataFlowTag, tag: 1, regType: SGPR, varType: {dataType: Half, pointerType: Value}}
      sizeStr: DataFlowTag(1)H
  incidence:
    incidenceBySrc: {}
    incidenceByDst: {}
  orderTable: {}
coordinates:
  elements: []
  incidence:
    incidenceBySrc: {}
    incidenceByDst: {}
mapper:
  connections: []
