sync: false
operations:
  - type: Tensor
    tag: 0
    variableType: {dataType: Float, pointerType: Value}
    numDims: 1
    sizes:
      - {size: 8, offset: 16, name: Tensor_0_size_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
    pointer: {size: 8, offset: 0, name: Tensor_0_pointer, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_write}
    extent: {size: 8, offset: 8, name: Tensor_0_extent, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
    strides:
      - {size: 8, offset: 24, name: Tensor_0_stride_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
    literalStrides: []
  - type: T_Load_Linear
    tag: 1
    tensorTag: 0
  - type: Tensor
    tag: 2
    variableType: {dataType: Float, pointerType: Value}
    numDims: 1
    sizes:
      - {size: 8, offset: 48, name: Tensor_2_size_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
    pointer: {size: 8, offset: 32, name: Tensor_2_pointer, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_write}
    extent: {size: 8, offset: 40, name: Tensor_2_extent, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
    strides:
      - {size: 8, offset: 56, name: Tensor_2_stride_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
    literalStrides: []
  - type: T_Load_Linear
    tag: 3
    tensorTag: 2
  - type: Scalar
    tag: 4
    variableType: {dataType: Float, pointerType: PointerGlobal}
    pointer: {size: 8, offset: 64, name: user_Float_PointerGlobal_4, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_only}
  - type: T_Load_Scalar
    tag: 5
    scalarTag: 4
  - type: Scalar
    tag: 6
    variableType: {dataType: Float, pointerType: Value}
    pointer: {size: 4, offset: 72, name: user_Float_Value_6, variableType: {dataType: Float, pointerType: Value}, direction: read_only}
  - type: T_Load_Scalar
    tag: 7
    scalarTag: 6
  - type: T_Execute
    tag: 11
    xops:
      - type: E_Mul
        dest: 8
        a: 1
        b: 5
      - type: E_Mul
        dest: 9
        a: 3
        b: 7
      - type: E_Add
        dest: 10
        a: 8
        b: 9
    nextTag: 11
    inputs: [1, 5, 3, 7]
    outputs: [8, 9, 10]
  - type: Tensor
    tag: 12
    variableType: {dataType: Float, pointerType: Value}
    numDims: 1
    sizes:
      - {size: 8, offset: 96, name: Tensor_12_size_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
    pointer: {size: 8, offset: 80, name: Tensor_12_pointer, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_write}
    extent: {size: 8, offset: 88, name: Tensor_12_extent, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
    strides:
      - {size: 8, offset: 104, name: Tensor_12_stride_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
    literalStrides: []
  - type: T_Store_Linear
    tag: 13
    srcTag: 10
    dstTag: 12
argOffsetMap:
  0 Value -1: 0
  0 Limit -1: 8
  0 Size 0: 16
  0 Stride 0: 24
  2 Value -1: 32
  2 Limit -1: 40
  2 Size 0: 48
  2 Stride 0: 56
  4 Value -1: 64
  6 Value -1: 72
  12 Value -1: 80
  12 Limit -1: 88
  12 Size 0: 96
  12 Stride 0: 104
commandArgs:
  - {size: 8, offset: 0, name: Tensor_0_pointer, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_write}
  - {size: 8, offset: 8, name: Tensor_0_extent, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
  - {size: 8, offset: 16, name: Tensor_0_size_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
  - {size: 8, offset: 24, name: Tensor_0_stride_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
  - {size: 8, offset: 32, name: Tensor_2_pointer, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_write}
  - {size: 8, offset: 40, name: Tensor_2_extent, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
  - {size: 8, offset: 48, name: Tensor_2_size_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
  - {size: 8, offset: 56, name: Tensor_2_stride_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
  - {size: 8, offset: 64, name: user_Float_PointerGlobal_4, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_only}
  - {size: 4, offset: 72, name: user_Float_Value_6, variableType: {dataType: Float, pointerType: Value}, direction: read_only}
  - {size: 8, offset: 80, name: Tensor_12_pointer, variableType: {dataType: Float, pointerType: PointerGlobal}, direction: read_write}
  - {size: 8, offset: 88, name: Tensor_12_extent, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
  - {size: 8, offset: 96, name: Tensor_12_size_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
  - {size: 8, offset: 104, name: Tensor_12_stride_0, variableType: {dataType: Int64, pointerType: Value}, direction: read_only}
nextTag: 14
runtimeArgsOffset: 112
