# Client scripts.
format: 2
kind: script
places:
  - {volume: 12}
names: true
int_operands_below: 100
# The client has no opcodes but these and those of the commands. Delete the key if yours has more.
unnamed: []
commands: |
  # opcode name operand (the last ints that it pops) how many it then pushes
  # Those that both games have
    0 iconst constant
    1 get_varp varp () 1
    2 set_varp varp
    3 sconst text
    6 jump label () ends
    7 if_icmpne label
    8 if_icmpeq label
    9 if_icmplt label
    10 if_icmpgt label
    21 return () ends
    25 get_varbit varbit () 1
    27 set_varbit varbit
    31 if_icmple label
    32 if_icmpge label
    33 iload int_local () 1
    34 istore int_local
    35 oload obj_local () 0
    36 ostore obj_local
    37 join_string int () 0
    38 pop_int
    39 pop_object
    40 invoke script
    42 get_varc_int varc () 1
    43 set_varc_int varc
    44 define_array int
    45 get_array_int int
    46 set_array_int int
    200 cc_find (component _)
    1000 cc_setposition
    1001 cc_setsize
    1003 cc_sethide
    1100 cc_setscrollpos
    1101 cc_setcolour
    1102 cc_setfill
    1103 cc_settrans
    1104 cc_setlinewid
    1105 cc_setgraphic (sprite)
    1106 cc_set2dangle
    1107 cc_settiling
    1108 cc_setmodel (model)
    1109 cc_setmodelangle
    1110 cc_setmodelanim (seq)
    1111 cc_setmodelorthog
    1112 cc_settext
    1113 cc_settextfont (font)
    1114 cc_settextalign
    1115 cc_settextshadow
    1116 cc_setoutline
    1117 cc_setgraphicshadow
    1118 cc_setvflip
    1119 cc_sethflip
    1120 cc_setscrollsize
    1200 cc_setobject (obj _)
    1201 cc_setnpchead (npc)
    1202 cc_setplayerhead_self
    1300 cc_setop
    1301 cc_setdraggable (component _)
    1302 cc_setdragrenderbehaviour
    1303 cc_setdragdeadzone
    1304 cc_setdragdeadtime
    1305 cc_setopbase
    1306 cc_settargetverb
    1307 cc_clearops
    1400 cc_setonclick (hook)
    1401 cc_setonhold (hook)
    1402 cc_setonrelease (hook)
    1403 cc_setonmouseover (hook)
    1404 cc_setonmouseleave (hook)
    1405 cc_setondrag (hook)
    1406 cc_setontargetleave (hook)
    1407 cc_setonvartransmit (hook)
    1408 cc_setontimer (hook)
    1409 cc_setonop (hook)
    1410 cc_setondragcomplete (hook)
    1411 cc_setonclickrepeat (hook)
    1412 cc_setonmouserepeat (hook)
    1414 cc_setoninvtransmit (hook)
    1415 cc_setonstattransmit (hook)
    1416 cc_setontargetenter (hook)
    1417 cc_setonscrollwheel (hook)
    1418 cc_setonchattransmit (hook)
    1419 cc_setonkey (hook)
    1420 cc_setonfriendtransmit (hook)
    1421 cc_setonclantransmit (hook)
    1422 cc_setonmisctransmit (hook)
    1423 cc_setondialogabort (hook)
    1424 cc_setonsubchange (hook)
    1500 cc_getx
    1501 cc_gety
    1502 cc_getwidth
    1503 cc_getheight
    1504 cc_gethide
    1505 cc_getlayer
    1600 cc_getscrollx
    1601 cc_getscrolly
    1602 cc_gettext
    1603 cc_getscrollwidth
    1604 cc_getscrollheight
    1605 cc_getmodelzoom
    1606 cc_getmodelangle_x
    1607 cc_getmodelangle_z
    1608 cc_getmodelangle_y
    1700 cc_getinvobject
    1701 cc_getinvcount
    1702 cc_getid
    1800 cc_gettargetmask
    1801 cc_getop
    1802 cc_getopbase
    2000 if_setposition (component)
    2001 if_setsize (component)
    2003 if_sethide (component)
    2100 if_setscrollpos (component)
    2101 if_setcolour (component)
    2102 if_setfill (component)
    2103 if_settrans (component)
    2104 if_setlinewid (component)
    2105 if_setgraphic (sprite component)
    2106 if_set2dangle (component)
    2107 if_settiling (component)
    2108 if_setmodel (model component)
    2109 if_setmodelangle (component)
    2110 if_setmodelanim (seq component)
    2111 if_setmodelorthog (component)
    2112 if_settext (component)
    2113 if_settextfont (font component)
    2114 if_settextalign (component)
    2115 if_settextshadow (component)
    2116 if_setoutline (component)
    2117 if_setgraphicshadow (component)
    2118 if_setvflip (component)
    2119 if_sethflip (component)
    2120 if_setscrollsize (component)
    2200 if_setobject (obj _ component)
    2201 if_setnpchead (npc component)
    2202 if_setplayerhead_self (component)
    2300 if_setop (component)
    2301 if_setdraggable (component _ component)
    2302 if_setdragrenderbehaviour (component)
    2303 if_setdragdeadzone (component)
    2304 if_setdragdeadtime (component)
    2305 if_setopbase (component)
    2306 if_settargetverb (component)
    2307 if_clearops (component)
    2400 if_setonclick (hook component)
    2401 if_setonhold (hook component)
    2402 if_setonrelease (hook component)
    2403 if_setonmouseover (hook component)
    2404 if_setonmouseleave (hook component)
    2405 if_setondrag (hook component)
    2406 if_setontargetleave (hook component)
    2407 if_setonvartransmit (hook component)
    2408 if_setontimer (hook component)
    2409 if_setonop (hook component)
    2410 if_setondragcomplete (hook component)
    2411 if_setonclickrepeat (hook component)
    2412 if_setonmouserepeat (hook component)
    2414 if_setoninvtransmit (hook component)
    2415 if_setonstattransmit (hook component)
    2416 if_setontargetenter (hook component)
    2417 if_setonscrollwheel (hook component)
    2418 if_setonchattransmit (hook component)
    2419 if_setonkey (hook component)
    2420 if_setonfriendtransmit (hook component)
    2421 if_setonclantransmit (hook component)
    2422 if_setonmisctransmit (hook component)
    2423 if_setondialogabort (hook component)
    2424 if_setonsubchange (hook component)
    2500 if_getx (component)
    2501 if_gety (component)
    2502 if_getwidth (component)
    2503 if_getheight (component)
    2504 if_gethide (component)
    2505 if_getlayer (component)
    2600 if_getscrollx (component)
    2601 if_getscrolly (component)
    2602 if_gettext (component)
    2603 if_getscrollwidth (component)
    2604 if_getscrollheight (component)
    2605 if_getmodelzoom (component)
    2606 if_getmodelangle_x (component)
    2607 if_getmodelangle_z (component)
    2608 if_getmodelangle_y (component)
    2700 if_getinvobject (component)
    2701 if_getinvcount (component)
    2702 if_hassub (component)
    2800 if_gettargetmask (component)
    2801 if_getop (component)
    2802 if_getopbase (component)
    3100 mes
    3101 anim (seq _)
    3103 if_close
    3104 resume_countdialog
    3105 resume_namedialog
    3106 resume_stringdialog
    3107 opplayer
    3108 if_dragpickup (component _ _)
    3109 cc_dragpickup
    3200 sound_synth (synth _ _)
    3202 sound_jingle (jingle _)
    3300 clientclock
    3301 inv_getobj (inv _)
    3302 inv_getnum (inv _)
    3303 inv_total (inv obj)
    3304 inv_size (inv)
    3305 stat
    3306 stat_base
    3307 stat_visible_xp
    3308 coord
    3309 coordx
    3310 coordy
    3311 coordz
    3312 map_members
    3313 invother_getobj (inv _)
    3314 invother_getnum (inv _)
    3315 invother_total (inv obj)
    3316 staffmodlevel
    3317 reboottimer
    3318 map_world
    3321 runenergy_visible
    3322 runweight_visible
    3323 playermod
    3400 enum_string (enum _)
    3408 enum (enum _)
    3600 friend_count
    3601 friend_getname
    3602 friend_getworld
    3603 friend_getrank
    3604 friend_setrank
    3605 friend_add
    3606 friend_del
    3607 ignore_add
    3608 ignore_del
    3609 friend_test
    3621 ignore_count
    3622 ignore_getname
    3623 ignore_test
    4000 add (_ _) 1
    4001 sub (_ _) 1
    4002 multiply (_ _) 1
    4003 divide (_ _) 1
    4004 random
    4005 randominc
    4006 interpolate
    4007 addpercent
    4008 setbit
    4009 clearbit
    4010 testbit
    4011 modulo (_ _) 1
    4012 pow
    4013 invpow
    4014 and
    4015 or
    4100 append_num
    4101 append
    4102 append_signnum
    4103 lowercase
    4104 fromdate
    4106 tostring
    4107 compare
    4108 paraheight (font)
    4109 parawidth (font)
    4110 text_switch
    4111 escape
    4112 append_char
    4113 char_isprintable
    4114 char_isalphanumeric
    4115 char_isalpha
    4116 char_isnumeric
    4117 string_length
    4118 substring
    4119 removetags
    4120 string_indexof_char
    4200 oc_name (obj)
    4201 oc_op (obj _)
    4202 oc_iop (obj _)
    4203 oc_cost (obj)
    4204 oc_stackable (obj)
    4205 oc_cert (obj)
    4206 oc_uncert (obj)
    4207 oc_members (obj)
    5000 chat_getfilter_public
    5001 chat_setfilter
    5002 chat_sendabusereport
    5005 chat_getfilter_private
    5008 chat_sendpublic
    5009 chat_sendprivate
    5011 chat_gethistoryclan
    5016 chat_getfilter_trade
    5017 chat_gethistorylength
  # Those of some builds
  47 get_varc_string_old varcstr () 0
  48 set_varc_string_old varcstr
  100 cc_create (component _ _)
  101 cc_delete
  102 cc_deleteall (component)
  3201 sound_song (song)
  3611 clan_getchatdisplayname
  3612 clan_getchatcount
  3613 clan_getchatusername
  3614 clan_getchatuserworld
  3615 clan_getchatuserrank
  3616 clan_getchatminkick
  3617 clan_kickuser
  3618 clan_getchatrank
  3619 clan_joinchat
  3620 clan_leavechat
  3624 clan_isself
  3625 clan_getchatownername
  4105 text_bodytype
  5003 chat_gethistorymessage
  5004 chat_gethistorytype
  5010 chat_gethistoryname
  5015 chat_playername
  # RuneLite's names, where they differ
  35 sload
  36 sstore
  39 pop_string
  1302 cc_setdraggablebehavior
  2302 if_setdraggablebehavior
  3307 stat_xp
  4003 div
  4011 mod
  4105 text_gender
