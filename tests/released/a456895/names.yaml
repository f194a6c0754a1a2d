lower:
  plain_name: 1
  tilem: 2
  upper_first: 3
  two__gaps: 4
  _leading: 5
  trailing_: 6
  loop: 7
  depthu: 8
  maybek: 9
  waven: 10
  cases:
    - plainname
    - f8_fnuz
    - bf8_ocp
    - ldstile
    - lowerfirst
  tagged:
    - type: f8_fnuz
      tilem: 11
    - type: bf8_ocp
    - type: lowerfirst
      waven: 12
  adjacent:
    - kind: f8_fnuz
      value: 13
    - kind: bf8_ocp
      tilem: 14
  untagged:
    tilem: 15
upper:
  PLAIN_NAME: 1
  TILEM: 2
  UPPER_FIRST: 3
  TWO__GAPS: 4
  _LEADING: 5
  TRAILING_: 6
  LOOP: 7
  DEPTHU: 8
  MAYBEK: 9
  WAVEN: 10
  CASES:
    - PLAINNAME
    - F8_FNUZ
    - BF8_OCP
    - LDSTILE
    - LOWERFIRST
  TAGGED:
    - type: F8_FNUZ
      TILEM: 11
    - type: BF8_OCP
    - type: LOWERFIRST
      WAVEN: 12
  ADJACENT:
    - kind: F8_FNUZ
      value: 13
    - kind: BF8_OCP
      TILEM: 14
  UNTAGGED:
    TILEM: 15
pascal:
  PlainName: 1
  TileM: 2
  UpperFirst: 3
  TwoGaps: 4
  Leading: 5
  Trailing: 6
  Loop: 7
  DepthU: 8
  MaybeK: 9
  WaveN: 10
  Cases:
    - PlainName
    - F8_fnuz
    - BF8_OCP
    - LDSTile
    - LowerFirst
  Tagged:
    - type: F8_fnuz
      TileM: 11
    - type: BF8_OCP
    - type: LowerFirst
      WaveN: 12
  Adjacent:
    - kind: F8_fnuz
      value: 13
    - kind: BF8_OCP
      TileM: 14
  Untagged:
    TileM: 15
camel:
  plainName: 1
  tileM: 2
  upperFirst: 3
  twoGaps: 4
  leading: 5
  trailing: 6
  loop: 7
  depthU: 8
  maybeK: 9
  waveN: 10
  cases:
    - plainName
    - f8_fnuz
    - bF8_OCP
    - lDSTile
    - lowerFirst
  tagged:
    - type: f8_fnuz
      tileM: 11
    - type: bF8_OCP
    - type: lowerFirst
      waveN: 12
  adjacent:
    - kind: f8_fnuz
      value: 13
    - kind: bF8_OCP
      tileM: 14
  untagged:
    tileM: 15
snake:
  plain_name: 1
  tilem: 2
  upper_first: 3
  two__gaps: 4
  _leading: 5
  trailing_: 6
  loop: 7
  depthu: 8
  maybek: 9
  waven: 10
  cases:
    - plain_name
    - f8_fnuz
    - b_f8__o_c_p
    - l_d_s_tile
    - lower_first
  tagged:
    - type: f8_fnuz
      tilem: 11
    - type: b_f8__o_c_p
    - type: lower_first
      waven: 12
  adjacent:
    - kind: f8_fnuz
      value: 13
    - kind: b_f8__o_c_p
      tilem: 14
  untagged:
    tilem: 15
screaming_snake:
  PLAIN_NAME: 1
  TILEM: 2
  UPPER_FIRST: 3
  TWO__GAPS: 4
  _LEADING: 5
  TRAILING_: 6
  LOOP: 7
  DEPTHU: 8
  MAYBEK: 9
  WAVEN: 10
  CASES:
    - PLAIN_NAME
    - F8_FNUZ
    - B_F8__O_C_P
    - L_D_S_TILE
    - LOWER_FIRST
  TAGGED:
    - type: F8_FNUZ
      TILEM: 11
    - type: B_F8__O_C_P
    - type: LOWER_FIRST
      WAVEN: 12
  ADJACENT:
    - kind: F8_FNUZ
      value: 13
    - kind: B_F8__O_C_P
      TILEM: 14
  UNTAGGED:
    TILEM: 15
kebab:
  plain-name: 1
  tilem: 2
  upper-first: 3
  two--gaps: 4
  '-leading': 5
  trailing-: 6
  loop: 7
  depthu: 8
  maybek: 9
  waven: 10
  cases:
    - plain-name
    - f8_fnuz
    - b-f8_-o-c-p
    - l-d-s-tile
    - lower-first
  tagged:
    - type: f8_fnuz
      tilem: 11
    - type: b-f8_-o-c-p
    - type: lower-first
      waven: 12
  adjacent:
    - kind: f8_fnuz
      value: 13
    - kind: b-f8_-o-c-p
      tilem: 14
  untagged:
    tilem: 15
screaming_kebab:
  PLAIN-NAME: 1
  TILEM: 2
  UPPER-FIRST: 3
  TWO--GAPS: 4
  '-LEADING': 5
  TRAILING-: 6
  LOOP: 7
  DEPTHU: 8
  MAYBEK: 9
  WAVEN: 10
  CASES:
    - PLAIN-NAME
    - F8_FNUZ
    - B-F8_-O-C-P
    - L-D-S-TILE
    - LOWER-FIRST
  TAGGED:
    - type: F8_FNUZ
      TILEM: 11
    - type: B-F8_-O-C-P
    - type: LOWER-FIRST
      WAVEN: 12
  ADJACENT:
    - kind: F8_FNUZ
      value: 13
    - kind: B-F8_-O-C-P
      TILEM: 14
  UNTAGGED:
    TILEM: 15
