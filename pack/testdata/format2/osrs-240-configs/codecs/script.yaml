# Client scripts.
format: 2
kind: script
places:
  - {volume: 12}
names: true
switches: true
longs: true
int_operands_below: 100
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
  # Those of later Old School builds
    49 get_varc_string varc () 0
    50 set_varc_string varc
    74 get_varclansetting varclansetting
    76 get_varclan varclan
    103 cc_create_entityoverlay
    104 cc_deleteall_entityoverlay
    106 cc_create_child
    107 cc_create_sibling
    202 if_find_entityoverlay
    203 cc_find_entityoverlay
    204 cc_find_parent
    205 cc_find_layer
    206 cc_find_next_sibling
    207 cc_find_prev_sibling
    208 cc_childcount
    209 cc_parentid
    210 cc_find_param
    211 if_query (component _)
    212 cc_query
    213 if_query_next
    214 if_query_nextid
    215 if_query_ids
    216 if_query_refine
    217 cc_find_child
    218 cc_find_first_sibling
    219 cc_find_last_sibling
    220 cc_find_first_child
    221 cc_find_last_child
    222 cc_assert
    1006 cc_setnoscrollthrough
    1121 cc_resume_pausebutton
    1122 cc_setclickmask (sprite)
    1123 cc_setblendcolour
    1124 cc_setblendtrans
    1125 cc_setblendmode
    1126 cc_setlinedirection
    1127 cc_setmodeltransparent
    1128 cc_setarc
    1129 cc_sethttpsprite
    1130 cc_crmview_init
    1131 cc_crmview_settextfont (font)
    1132 cc_crmview_setservertargets
    1133 cc_input_setselectcolour
    1134 cc_input_setselectbgcolour
    1135 cc_input_setplaceholdertext
    1136 cc_input_setplaceholdertextcolour
    1137 cc_input_setlinewrappingwidth
    1138 cc_input_setlinecountlimit
    1139 cc_input_setlinewidthlimit
    1140 cc_input_setfocus
    1141 cc_input_setfocusable
    1142 cc_input_setselection
    1143 cc_input_setcaret
    1144 cc_input_setwrapmode
    1145 cc_input_setsubmitmode
    1146 cc_input_setacceptmode
    1147 cc_input_setcensormode
    1148 cc_input_setkeymode
    1149 cc_input_setcharmode
    1150 cc_crmview_setjson
    1151 cc_crmview_init_v2
    1152 cc_crmview_dismiss
    1207 cc_setplayermodel_self
    1208 cc_setplayermodel_obj (obj)
    1209 cc_setplayermodel_basecolour
    1210 cc_setplayermodel_bodytype
    1213 cc_setobject_nummode (obj _ _)
    1214 cc_setlocmodel (loc)
    1215 cc_setnpcmodel (npc)
    1308 cc_setalwaysleftclick
    1309 cc_setpinch
    1310 cc_clearsubops
    1311 cc_setsubop
    1312 cc_setoppriority
    1350 cc_setopkey
    1351 cc_setoptkey
    1352 cc_setopkeyrate
    1353 cc_setoptkeyrate
    1354 cc_setopkeyignoreheld
    1355 cc_setoptkeyignoreheld
    1426 cc_setonactiveofferstransmit (hook)
    1428 cc_setonclansettingstransmit (hook)
    1429 cc_setonclanchanneltransmit (hook)
    1430 cc_setonkeydown (hook)
    1431 cc_setonkeyup (hook)
    1432 cc_setonmappre (hook)
    1433 cc_setonmappost (hook)
    1434 cc_crmview_setonupdated
    1435 cc_setonopt (hook)
    1436 cc_input_setonfocuschanged
    1437 cc_input_setonselect
    1438 cc_input_setonsubmit
    1439 cc_input_setonchange
    1610 cc_getblendtrans
    1611 cc_getcolour
    1612 cc_getblendcolour
    1613 cc_getblendmode
    1614 cc_getmodeltransparent
    1615 cc_getarcstart
    1616 cc_getarcend
    1617 cc_input_getselectcolour
    1618 cc_input_getselectbgcolour
    1619 cc_input_getplaceholdertext
    1620 cc_input_getplaceholdertextcolour
    1621 cc_input_getlinewrappingwidth
    1622 cc_input_getlinecountlimit
    1623 cc_input_getlinewidthlimit
    1624 cc_input_getfocus
    1625 cc_input_getfocusable
    1626 cc_input_getselectiontext
    1627 cc_input_getselectionbounds
    1628 cc_input_getcaretposition
    1629 cc_input_getlinewrappingmode
    1630 cc_input_getsubmitmode
    1631 cc_input_getacceptmode
    1632 cc_input_getcensormode
    1633 cc_input_getkeymode
    1634 cc_input_getcharmode
    1703 cc_param (param)
    1704 cc_setparam
    1707 cc_crmview_gethasresponse
    1708 cc_crmview_getint
    1709 cc_crmview_getstring
    1826 deeplink_get
    1827 deeplink_count
    1828 deeplink_clear_index
    1927 cc_callonresize
    1928 cc_triggerop
    2006 if_setnoscrollthrough (component)
    2121 if_resume_pausebutton (component)
    2122 if_setclickmask (sprite component)
    2123 if_setblendcolour (component)
    2124 if_setblendtrans (component)
    2125 if_setblendmode (component)
    2126 if_setlinedirection (component)
    2127 if_setmodeltransparent (component)
    2128 if_setarc (component)
    2129 if_sethttpsprite (component)
    2130 if_crmview_init (component)
    2131 if_crmview_settextfont (font component)
    2132 if_crmview_setservertargets (component)
    2133 if_input_setselectcolour (component)
    2134 if_input_setselectbgcolour (component)
    2135 if_input_setplaceholdertext (component)
    2136 if_input_setplaceholdertextcolour (component)
    2137 if_input_setlinewrappingwidth (component)
    2138 if_input_setlinecountlimit (component)
    2139 if_input_setlinewidthlimit (component)
    2140 if_input_setfocus (component)
    2141 if_input_setfocusable (component)
    2142 if_input_setselection (component)
    2143 if_input_setcaret (component)
    2144 if_input_setwrapmode (component)
    2145 if_input_setsubmitmode (component)
    2146 if_input_setacceptmode (component)
    2147 if_input_setcensormode (component)
    2148 if_input_setkeymode (component)
    2149 if_input_setcharmode (component)
    2150 if_crmview_setjson (component)
    2207 if_setplayermodel_self (component)
    2208 if_setplayermodel_obj (obj component)
    2209 if_setplayermodel_basecolour (component)
    2210 if_setplayermodel_bodytype (component)
    2213 if_setobject_nummode (obj _ _ component)
    2214 if_setlocmodel (loc component)
    2215 if_setnpcmodel (npc component)
    2308 if_setalwaysleftclick (component)
    2309 if_setpinch (component)
    2310 if_clearsubops (component)
    2311 if_setsubop (component)
    2312 if_setoppriority (component)
    2350 if_setopkey (component)
    2351 if_setoptkey (component)
    2352 if_setopkeyrate (component)
    2353 if_setoptkeyrate (component)
    2354 if_setopkeyignoreheld (component)
    2355 if_setoptkeyignoreheld (component)
    2426 if_setonactiveofferstransmit (hook component)
    2428 if_setonclansettingstransmit (hook component)
    2429 if_setonclanchanneltransmit (hook component)
    2430 if_setonkeydown (hook component)
    2431 if_setonkeyup (hook component)
    2432 if_setonmappre (hook component)
    2433 if_setonmappost (hook component)
    2434 if_crmview_setonupdated (component)
    2435 if_setonopt (hook component)
    2436 if_input_setonfocuschanged (component)
    2437 if_input_setonselect (component)
    2438 if_input_setonsubmit (component)
    2439 if_input_setonchange (component)
    2610 if_getblendtrans (component)
    2611 if_getcolour (component)
    2612 if_getblendcolour (component)
    2613 if_getblendmode (component)
    2614 if_getmodeltransparent (component)
    2615 if_getarcstart (component)
    2616 if_getarcend (component)
    2617 if_input_getselectcolour (component)
    2618 if_input_getselectbgcolour (component)
    2619 if_input_getplaceholdertext (component)
    2620 if_input_getplaceholdertextcolour (component)
    2621 if_input_getlinewrappingwidth (component)
    2622 if_input_getlinecountlimit (component)
    2623 if_input_getlinewidthlimit (component)
    2624 if_input_getfocus (component)
    2625 if_input_getfocusable (component)
    2626 if_input_getselectiontext (component)
    2627 if_input_getselectionbounds (component)
    2628 if_input_getcaretposition (component)
    2629 if_input_getlinewrappingmode (component)
    2630 if_input_getsubmitmode (component)
    2631 if_input_getacceptmode (component)
    2632 if_input_getcensormode (component)
    2633 if_input_getkeymode (component)
    2634 if_input_getcharmode (component)
    2703 if_param (param component _)
    2704 if_setparam (component _ _)
    2706 if_gettop
    2707 if_crmview_gethasresponse (component)
    2708 if_crmview_getint (component)
    2709 if_crmview_getstring (component)
    2927 if_callonresize (component)
    2928 if_triggerop (component _ _)
    2929 if_script_trigger
    3110 setmousecam
    3111 getremoveroofs
    3112 setremoveroofs
    3113 openurl
    3114 resume_countdialog_long
    3115 resume_objdialog (obj)
    3116 bug_report
    3117 setshiftclickenabled
    3118 setshowmouseovertext
    3119 renderself
    3120 setdrawplayernames_friends
    3121 setdrawplayernames_clanmates
    3122 setdrawplayernames_others
    3123 setdrawplayernames_self
    3124 resetdrawplayernames
    3125 setshowmousecross
    3126 setshowloadingmessages
    3127 setsimulatedshiftactive
    3128 getsimulatedshiftactive
    3129 setfreecamspeed
    3130 setfeedbacksprite (sprite _)
    3131 setfeedbackshowpopuptext
    3132 getcanvassize
    3133 mobile_setfps
    3134 shop_open
    3135 shop_opensubset
    3136 setkeyinputmode_component
    3137 setkeyinputmode_interface
    3138 setkeyinputmode_all
    3139 setkeyinputmode_none
    3140 setkeyinputmode_activecomponent
    3141 sethideusername
    3142 gethideusername
    3143 setrememberusername
    3144 getrememberusername
    3145 show_ios_review
    3146 settitlescreensound
    3147 gettitlescreensound
    3148 settermsandprivacy
    3149 gettermsandprivacy
    3150 eligibleforfreetrial
    3151 eligibleforintroductoryprice
    3152 getpuchasehistorystatus
    3153 getloadingprogress
    3154 getpreloadprogress
    3155 shop_purchaseitem
    3156 shop_requestdata
    3157 shop_opencategories
    3158 shop_purchaseitemstatus
    3159 shop_requestdatastatus
    3160 shop_getcategorycount
    3161 shop_getcategoryid
    3162 shop_getindexforcategoryid
    3163 shop_getindexforcategoryname
    3164 shop_getcategorydescription
    3165 shop_getproductcount
    3166 shop_isproductavailable
    3167 shop_isproductrecommended
    3168 shop_getproductdetails
    3170 notifications_sendlocal
    3171 notifications_sendgroupedlocal
    3172 notifications_cancellocal
    3173 notifications_islocalscheduled
    3175 notifications_getenabled
    3177 marketing_initanalytics
    3178 marketing_sendanalyticsevent
    3179 marketing_initattribution
    3180 marketing_sendattributionevent
    3181 setbrightness
    3182 getbrightness
    3183 setantidrag
    3184 getantidrag
    3185 setdrawdistance
    3186 getdrawdistance
    3189 seq_prefetch (seq)
    3203 setvolumemusic
    3204 getvolumemusic
    3205 setvolumesounds
    3206 getvolumesounds
    3207 setvolumeareasounds
    3208 getvolumeareasounds
    3209 clientoption_set
    3210 clientoption_get
    3212 deviceoption_set
    3213 gameoption_set
    3214 deviceoption_get
    3215 gameoption_get
    3216 deviceoption_exists
    3217 deviceoption_getrange
    3218 gameoption_exists
    3219 gameoption_getrange
    3220 sound_song_stop
    3221 sound_song_withsecondary (song song _ _ _ _)
    3222 sound_song_swap
    3223 rt7_setenabled
    3224 rt7_sd
    3225 rt7_hd
    3227 rt7_getenabled
    3228 translations_set
    3229 translations_clear
    3324 worldflags
    3325 movecoord
    3326 mouse_getx
    3327 mouse_gety
    3328 idletimer_get
    3329 idletimer_reset
    3330 destinationcoord
    3331 runenergy
    3334 rebootmessage
    3339 wec_name
    3500 keyheld
    3501 keypressed
    3502 keyreleased
    3628 friendlist_sort_reset
    3629 friendlist_sort_legacy
    3630 friendlist_sort_name
    3631 friendlist_sort_world
    3632 friendlist_sort_lastworldchange
    3633 friendlist_sort_online_status
    3634 friendlist_sort_online_name
    3635 friendlist_sort_online_lastworldchange
    3636 friendlist_sort_online_world
    3637 friendlist_sort_ownworld_name
    3638 friendlist_sort_ownworld_world
    3639 friendlist_sort_apply
    3640 ignorelist_sort_reset
    3641 ignorelist_sort_legacy
    3642 ignorelist_sort_name
    3643 ignorelist_sort_apply
    3656 friendlist_sort_rank
    3700 steam_setachievement
    3701 steam_setstat
    3702 steam_storestats
    3800 activeclansettings_find_listened
    3801 activeclansettings_find_affined
    3802 activeclansettings_getclanname
    3803 activeclansettings_getallowunaffined
    3804 activeclansettings_getranktalk
    3805 activeclansettings_getrankkick
    3806 activeclansettings_getranklootshare
    3807 activeclansettings_getcoinshare
    3809 activeclansettings_getaffinedcount
    3810 activeclansettings_getaffineddisplayname
    3811 activeclansettings_getaffinedrank
    3812 activeclansettings_getbannedcount
    3813 activeclansettings_getbanneddisplayname
    3814 activeclansettings_getaffinedextrainfo
    3815 activeclansettings_getcurrentowner_slot
    3816 activeclansettings_getreplacementowner_slot
    3817 activeclansettings_getaffinedslot
    3818 activeclansettings_getsortedaffinedslot
    3819 affinedclansettings_addbanned_fromchannel
    3820 activeclansettings_getaffinedjoinruneday
    3821 affinedclansettings_setmuted_fromchannel
    3822 activeclansettings_getaffinedmuted
    3850 activeclanchannel_find_listened
    3851 activeclanchannel_find_affined
    3852 activeclanchannel_getclanname
    3853 activeclanchannel_getrankkick
    3854 activeclanchannel_getranktalk
    3855 activeclanchannel_getusercount
    3856 activeclanchannel_getuserdisplayname
    3857 activeclanchannel_getuserrank
    3858 activeclanchannel_getuserworld
    3859 activeclanchannel_kickuser
    3860 activeclanchannel_getuserslot
    3861 activeclanchannel_getsorteduserslot
    3890 clanprofile_find
    3914 tradingpost_sortby_name
    3915 tradingpost_sortby_price
    3916 tradingpost_sortfilterby_world
    3917 tradingpost_sortby_age
    3918 tradingpost_sortby_count
    3919 tradingpost_gettotaloffers
    3920 tradingpost_getofferworld
    3921 tradingpost_getoffername
    3922 tradingpost_getofferpreviousname
    3923 tradingpost_getofferage
    3924 tradingpost_getoffercount
    3925 tradingpost_getofferprice
    3926 tradingpost_getofferitem
    3931 stockmarket_sellable (obj)
    3932 stockmarket_value (obj)
    3939 stockmarket_buyable (obj)
    4025 bitcount
    4026 togglebit
    4027 setbit_range
    4028 clearbit_range
    4029 getbit_range
    4030 setbit_range_toint
    4032 sin
    4033 cos
    4034 atan2
    4035 abs
    4036 parseint
    4037 long_add
    4038 long_sub
    4039 long_multiply
    4040 long_divide
    4041 long_min
    4042 long_max
    4043 long_scale
    4044 int_to_long
    4047 long_setbit
    4048 long_clearbit
    4049 long_testbit
    4050 long_bitcount
    4051 long_togglebit
    4052 long_setbit_range
    4053 long_clearbit_range
    4054 long_getbit_range
    4055 long_modulo
    4056 long_and
    4057 long_or
    4058 long_not
    4059 long_setbit_range_tolong
    4060 long_pack
    4061 long_unpack
    4122 uppercase
    4123 text_pronoun
    4124 pronoun
    4125 tostring_long
    4126 tostring_spacer_long
    4127 safeparseint
    4208 oc_placeholder (obj)
    4209 oc_unplaceholder (obj)
    4212 oc_findreset
    4213 oc_shiftclickiop (obj)
    4214 oc_wearpos (obj)
    4215 oc_wearpos2 (obj)
    4216 oc_wearpos3 (obj)
    4217 oc_weight (obj)
    4218 oc_desc (obj)
    4219 oc_category (obj)
    4220 oc_tradeable (obj)
    4222 oc_isubop (obj _ _)
    4223 oc_id (obj)
    4224 oc_byid
    5018 chat_getnextuid
    5019 chat_getprevuid
    5020 docheat
    5021 chat_setmessagefilter
    5022 chat_getmessagefilter
    5023 writeconsole
    5024 chat_settimestamps
    5025 chat_gettimestamps
    5311 setwindowsize
    5312 setwindowtopmost
    5530 cam_setfollowheight
    5531 cam_getfollowheight
    5630 logout
    5631 federated_login
    5632 federated_login_state
    5633 federated_shop
    6210 uizoom_set
    6211 uizoom_get
    6212 uizoom_reset
    6213 uizoom_setmode
    6214 uizoom_getdefault
    6220 safearea_getminx
    6221 safearea_getminy
    6222 safearea_getmaxx
    6223 safearea_getmaxy
    6231 sidebar_setwidth
    6232 sidebar_clearwidth
    6511 worldlist_get
    6512 setfolloweropslowpriority
    6513 nc_param (npc param)
    6514 lc_param (loc param)
    6515 oc_param (obj param)
    6516 struct_param (struct param)
    6518 on_mobile
    6519 clienttype
    6520 mobile_keyboardshow
    6521 mobile_keyboardhide
    6522 mobile_keyboardshowstring
    6523 mobile_keyboardshowinteger
    6524 mobile_batterylevel
    6525 mobile_batterycharging
    6526 mobile_wifiavailable
    6527 platformtype
    6528 inv_param (inv param)
    6530 haptic
    6531 client_version
    6600 worldmap_jumptoplayer
    6601 worldmap_getmapname
    6602 worldmap_setmap
    6603 worldmap_getzoom
    6604 worldmap_setzoom
    6605 worldmap_isloaded
    6606 worldmap_jumptodisplaycoord
    6607 worldmap_jumptodisplaycoord_instant
    6608 worldmap_jumptosourcecoord
    6609 worldmap_jumptosourcecoord_instant
    6610 worldmap_getdisplayposition
    6611 worldmap_getconfigorigin
    6612 worldmap_getconfigsize
    6613 worldmap_getconfigbounds
    6614 worldmap_getconfigzoom
    6615 worldmap_getsourceposition
    6616 worldmap_getcurrentmap
    6617 worldmap_getdisplaycoord
    6618 worldmap_getsourcecoord
    6619 worldmap_setmap_coord
    6620 worldmap_setmap_coord_override
    6621 worldmap_coordinmap
    6622 worldmap_getsize
    6623 worldmap_getmap
    6624 worldmap_setflashloops
    6625 worldmap_setflashloops_default
    6626 worldmap_setflashtics
    6627 worldmap_setflashtics_default
    6628 worldmap_perpetualflash
    6629 worldmap_flashelement (mapelement)
    6630 worldmap_flashelementcategory
    6631 worldmap_stopcurrentflashes
    6632 worldmap_disableelements
    6633 worldmap_disableelement
    6634 worldmap_disableelementcategory
    6635 worldmap_getdisableelements
    6636 worldmap_getdisableelement (mapelement)
    6637 worldmap_getdisableelementcategory
    6638 worldmap_findnearestelement (mapelement _)
    6639 worldmap_listelement_start
    6640 worldmap_listelement_next
    6693 mec_text (mapelement)
    6694 mec_textsize (mapelement)
    6695 mec_category (mapelement)
    6696 mec_sprite (mapelement)
    6697 mel_type
    6698 mel_sourcecoord
    6699 mel_displaycoord
    6700 clientop_npc_set
    6701 clientop_npc_del
    6702 clientop_loc_set
    6703 clientop_loc_del
    6704 clientop_obj_set
    6705 clientop_obj_del
    6706 clientop_player_set
    6707 clientop_player_del
    6708 clientop_tile_set
    6709 clientop_tile_del
    6750 npc_name
    6751 npc_uid
    6752 npc_creationcycle
    6753 npc_type
    6754 nc_name (npc)
    6755 npc_route_length
    6756 npc_route_get
    6757 npc_say
    6758 npc_finduid
    6759 npc_getopbase
    6760 npc_getop
    6761 nc_getopbase (npc _ _)
    6762 nc_getop (npc _ _)
    6763 nc_getmultinpc (npc _)
    6764 nc_headicon (npc _)
    6765 nc_vislevel (npc)
    6800 loc_name
    6801 loc_coord
    6802 loc_type
    6803 loc_find (loc)
    6804 loc_getopbase
    6805 loc_getop
    6806 lc_getopbase (loc _)
    6807 lc_getop (loc _ _)
    6808 lc_getmultiloc (loc _)
    6809 lc_name (loc)
    6810 loc_width
    6811 loc_length
    6850 obj_name
    6851 obj_coord
    6852 obj_type
    6853 obj_count
    6854 obj_find (obj)
    6855 obj_getopbase
    6856 obj_getop
    6857 oc_getopbase (obj _)
    6858 oc_getop (obj _ _)
    6859 obj_findbyindex
    6860 obj_despawntime
    6861 obj_revealtime
    6862 obj_revealed
    6863 obj_owner
    6900 p_name
    6901 p_findself
    6902 p_routelength
    6903 p_route
    6904 uid
    6905 self_player_uid
    6906 p_say
    6907 p_getop
    6950 tile_coord
    6951 tile_find
    7000 highlight_npc_setup
    7001 highlight_npc_on
    7002 highlight_npc_off
    7003 highlight_npc_get
    7004 highlight_npc_clear
    7005 highlight_npctype_setup
    7006 highlight_npctype_on (npc _)
    7007 highlight_npctype_off (npc _)
    7008 highlight_npctype_get (npc _)
    7009 highlight_npctype_clear
    7010 highlight_loc_setup
    7014 highlight_loc_clear
    7015 highlight_loctype_setup
    7016 highlight_loctype_on (loc _)
    7017 highlight_loctype_off (loc _)
    7018 highlight_loctype_get (loc _)
    7019 highlight_loctype_clear
    7020 highlight_obj_setup
    7024 highlight_obj_clear
    7025 highlight_objtype_setup
    7026 highlight_objtype_on (obj _)
    7027 highlight_objtype_off (obj _)
    7028 highlight_objtype_get (obj _)
    7029 highlight_objtype_clear
    7030 highlight_player_setup
    7031 highlight_player_on
    7032 highlight_player_off
    7033 highlight_player_get
    7034 highlight_player_clear
    7035 highlight_tile_setup
    7036 highlight_tile_on
    7037 highlight_tile_off
    7038 highlight_tile_get
    7039 highlight_tile_clear
    7040 highlight_group_setup
    7041 highlight_group_on
    7042 highlight_group_off
    7043 highlight_group_get
    7044 highlight_group_clear
    7060 objtag_add (obj _)
    7061 objtag_del
    7062 objtag_remove (obj _)
    7063 objtag_findtags_byobj (obj _)
    7064 objtag_findtags_bygroup
    7065 objtag_findtags_next
    7066 objtag_findtags_reset
    7067 objtag_findobjs_bytag
    7068 objtag_findobjs_bygroup
    7069 objtag_findobjs_next
    7070 objtag_findobjs_reset
    7071 objtag_has (obj _)
    7072 objtag_allempty
    7073 objtag_delall
    7074 objtag_delgroup
    7100 minimenu_type
    7101 minimenu_entry
    7102 minimenu_findnpc
    7103 minimenu_findloc
    7104 minimenu_findobj
    7105 minimenu_findplayer
    7106 minimenu_coord
    7107 minimenu_objtype
    7108 minimenu_isopen
    7109 minimenu_findcomponent
    7110 minimenu_numops
    7120 objstack_size
    7121 objstack_obj
    7122 objstack_count
    7200 entityoverlay_create_npc
    7201 entityoverlay_create_loc
    7203 entityoverlay_create_player
    7204 entityoverlay_create_coord
    7205 entityoverlay_get_npc
    7206 entityoverlay_get_loc
    7208 entityoverlay_get_player
    7209 entityoverlay_get_coord
    7210 entityoverlay_delete_npc
    7211 entityoverlay_delete_loc
    7213 entityoverlay_delete_player
    7214 entityoverlay_delete_coord
    7250 minimap_setzoomable
    7251 minimap_getzoomable
    7252 minimap_setzoom
    7253 minimap_getzoom
    7254 minimap_seticonzoomlimit
    7255 minimap_geticonzoomlimit
    7256 minimap_redraw
    7257 minimap_setdotstyle
    7258 minimap_getdotstyle
    7259 minimap_setdotvisible
    7260 minimap_getdotvisible
    7263 minimap_setdrawdisplayname
    7264 minimap_getdrawdisplayname
    7400 stringvector_add
    7401 stringvector_addunique
    7402 stringvector_insert
    7403 stringvector_set
    7404 stringvector_remove
    7405 stringvector_removeat
    7406 stringvector_get
    7407 stringvector_size
    7408 stringvector_contains
    7409 stringvector_clear
    7450 minimenu_numentries
    7451 minimenu_typeat
    7452 minimenu_entryat
    7453 minimenu_findnpcat
    7454 minimenu_findlocat
    7455 minimenu_findobjat
    7456 minimenu_findplayerat
    7457 minimenu_coordat
    7458 minimenu_objtypeat
    7459 minimenu_findcomponentat
    7460 minimenu_hovered_index
    7461 minimenu_setaddmode
    7462 minimenu_setblockmode
    7463 minimenu_setsingleclick
    7464 minimenu_setprioritymode
    7465 minimenu_resetorder
    7466 minimenu_setorderedit
    7467 minimenu_getorderedit
    7468 minimenu_setscrollheight
    7469 minimenu_getscrollheight
    7470 minimenu_togglescroll
    7471 minimenu_getscroll
    7501 db_findnext
    7502 db_getfield
    7503 db_getfieldcount (dbrow _)
    7505 db_getrowtable (dbrow)
    7506 db_find_get
    7600 loottracker_sourceadd
    7601 loottracker_sourcenamecount
    7602 loottracker_sourcename
    7603 loottracker_sourceid
    7604 loottracker_sourcecount
    7605 loottracker_sourcequery_new
    7606 loottracker_sourcequery_get
    7608 loottracker_getdroplimit
    7609 loottracker_lootcount_byname
    7610 loottracker_lootcount_byid
    7611 loottracker_lootget_byname
    7612 loottracker_lootget_byid
    7613 loottracker_clear
    7614 loottracker_lootdel_byname
    7615 loottracker_lootdel_byid
    7616 loottracker_ignorelootadd
    7617 loottracker_ignorelootdel
    7618 loottracker_ignorelootdelat
    7619 loottracker_ignorelootcount
    7620 loottracker_ignorelootget
    7621 loottracker_ignorelootclear
    7622 loottracker_ignoresourceadd
    7623 loottracker_ignoresourcedel
    7624 loottracker_ignoresourcedelat
    7625 loottracker_ignoresourcecount
    7626 loottracker_ignoresourceget
    7627 loottracker_ignoresourceclear
    7628 loottracker_lootadd (obj _ _)
    7629 loottracker_setdroplimit
    7630 loottracker_sourcedropname
    7800 hiscore_lookup
    7801 hiscore_getrank
    7802 hiscore_getvalue
    7803 hiscore_getskillrank
    7804 hiscore_getgamerank
    7805 hiscore_getskillxp
    7806 hiscore_getgamecompletions
    7807 hiscore_getoverallrank
    7808 hiscore_getoverallxp
    7809 hiscore_getstatus
    7810 hiscore_clear
    7811 hiscore_geterror
    7812 hiscore_setapi
    7813 hiscore_getbossrank (varp)
    7814 hiscore_getbosskills (varp)
    7815 hiscore_getgrouptotallevel
    7816 hiscore_getgrouptotalxp
    7817 hiscore_getgroupsize
    7818 hiscore_getmembercount
    7819 hiscore_getmemberlevel
    7820 hiscore_getmembercontributedxp_byname
    7821 hiscore_getmemberlevel_byindex
    7822 hiscore_getmembercontributedxp_byindex
    7823 hiscore_getmembername
    7824 hiscore_getmemberhiscores
    7900 worldentity_setrenderlimit
    7901 worldentity_getrenderlimit
    8000 array_sort
    8001 array_randomise
    8002 array_isnull
    8003 array_size
    8004 array_compare
    8005 array_indexof
    8006 array_lastindexof
    8007 array_count
    8008 array_min
    8009 array_max
    8010 array_fill
    8011 array_generaterange
    8012 array_reverse
    8013 array_rotate
    8014 array_swap
    8015 array_copy
    8016 array_total
    8017 array_indexofsum
    8018 string_split
    8019 string_join
    8020 enum_getinputs (enum)
    8021 enum_getoutputs (enum)
    8022 array_create
    8023 array_resize
    8024 array_push
    8025 array_insert
    8026 array_delete
    8027 array_pushall
    8028 array_insertall
    8029 array_deleteall
    8202 plugin_setting_count
    8203 plugin_setting_get_type
    8204 plugin_setting_get_label
    8205 plugin_setting_get_value
    8206 plugin_setting_set_value
    8300 plugin_query
    8301 plugin_query_get
    8302 plugin_query_set_sort
    8303 plugin_query_count
    8304 plugin_name
    8305 plugin_name_id
    8307 plugin_installed
    8308 plugin_install
    8309 plugin_uninstall
    8314 plugin_enabled
    8315 plugin_enable
    8316 plugin_disable
    8317 plugin_submitted_by
    8318 plugin_summary
    8319 plugin_logo
    8320 plugin_outdated
    8321 plugin_version
    8322 plugin_version_installed
    8323 plugin_query_set_installed_only
    8324 plugin_query_add_tag
    8325 plugin_query_set_tag
    8326 plugin_query_del_tag
    8327 plugin_query_clear_tags
    8328 plugin_query_add_term
    8329 plugin_query_set_term
    8330 plugin_query_del_term
    8331 plugin_query_clear_terms
    8332 plugin_query_status
    8501 group_check
    8520 group_get
    8521 group_getindex
    8560 group_getvar
    8561 group_getmembervar
    13337 opcount
  # Those of some builds
  47 get_varc_string_old varcstr () 0
  48 set_varc_string_old varcstr
  51 get_varc_long varc
  52 set_varc_long varc
  60 switch cases
  61 lconst long
  62 pop_long int
  63 push_null
  66 lload long_local
  67 lstore long_local
  68 if_lcmpne label
  69 if_lcmpeq label
  70 if_lcmplt label
  71 if_lcmpgt label
  72 if_lcmple label
  73 if_lcmpge label
  100 cc_create (component _ _ _)
  101 cc_delete
  102 cc_deleteall (component)
  105 cc_copy (component _ _)
  201 if_find (component)
  1005 cc_setnoclickthrough
  1205 cc_setobject_nonum (obj _)
  1212 cc_setobject_alwaysnum (obj _)
  1425 cc_setonstocktransmit (hook)
  1427 cc_setonresize (hook)
  1506 cc_getparentlayer
  1609 cc_gettrans
  2005 if_setnoclickthrough (component)
  2205 if_setobject_nonum (obj _ component)
  2212 if_setobject_alwaysnum (obj _ component)
  2425 if_setonstocktransmit (hook component)
  2427 if_setonresize (hook component)
  2506 if_getparentlayer (component)
  2609 if_gettrans (component)
  3102 mes_typed
  3201 sound_song (song _ _ _ _)
  3411 enum_getoutputcount (enum)
  3611 friendschat_getchatdisplayname
  3612 friendschat_getchatcount
  3613 friendschat_getchatusername
  3614 friendschat_getchatuserworld
  3615 friendschat_getchatuserrank
  3616 friendschat_getchatminkick
  3617 friendschat_kickuser
  3618 friendschat_getchatrank
  3619 friendschat_joinchat
  3620 friendschat_leavechat
  3624 friendschat_isself
  3625 friendschat_getchatownername
  3626 friendschat_isfriend
  3627 friendschat_isignore
  3644 friendschat_sort_reset
  3645 friendschat_sort_legacy
  3646 friendschat_sort_name
  3647 friendschat_sort_world
  3648 friendschat_sort_lastworldchange
  3649 friendschat_sort_online_status
  3650 friendschat_sort_online_name
  3651 friendschat_sort_online_lastworldchange
  3652 friendschat_sort_online_world
  3653 friendschat_sort_ownworld_name
  3654 friendschat_sort_ownworld_world
  3655 friendschat_sort_apply
  3657 friendschat_sort_rank
  3903 stockmarket_getoffertype
  3904 stockmarket_getofferitem
  3905 stockmarket_getofferprice
  3906 stockmarket_getoffercount
  3907 stockmarket_getoffercompletedcount
  3908 stockmarket_getoffercompletedgold
  3910 stockmarket_isofferempty
  3911 stockmarket_isofferstable
  3912 stockmarket_isofferfinished
  3913 stockmarket_isofferadding
  4016 min (_ _) 1
  4017 max (_ _) 1
  4018 scale
  4105 text_bodytype
  4121 string_indexof_string
  4210 oc_find
  4211 oc_findnext
  5010 chat_sendclan
  5015 chat_playername
  5030 chat_gethistory_bytypeandline
  5031 chat_gethistory_byuid
  5306 getwindowmode
  5307 setwindowmode
  5308 getdefaultwindowmode
  5309 setdefaultwindowmode
  5504 cam_forceangle
  5505 cam_getangle_xa
  5506 cam_getangle_ya
  6200 viewport_setfov
  6201 viewport_setzoom
  6202 viewport_clampfov
  6203 viewport_geteffectivesize
  6204 viewport_getzoom
  6205 viewport_getfov
  6500 worldlist_fetch
  6501 worldlist_start
  6502 worldlist_next
  6506 worldlist_specific
  6507 worldlist_sort
  7011 highlight_loc_on (loc _ _ _)
  7012 highlight_loc_off (loc _ _ _)
  7013 highlight_loc_get (loc _ _ _)
  7021 highlight_obj_on (obj _ _ _)
  7022 highlight_obj_off (obj _ _ _)
  7023 highlight_obj_get (obj _ _ _)
  7500 db_find
  7504 db_listall (dbtable)
  7507 db_find_refine
  # RuneLite's names, where they differ
  35 sload
  36 sstore
  39 pop_string
  1123 cc_setfillcolour
  1212 cc_setobject_always_num
  1302 cc_setdraggablebehavior
  1612 cc_getfillcolour
  2123 if_setfillcolour
  2212 if_setobject_always_num
  2302 if_setdraggablebehavior
  2612 if_getfillcolour
  3110 mousecam
  3117 setshiftclickdrop
  3127 settaptodrop
  3128 gettaptodrop
  3134 mobile_openstore
  3135 mobile_openstorecategory
  3307 stat_xp
  4003 div
  4011 mod
  4105 text_gender
  5030 chat_gethistoryex_bytypeandline
  5031 chat_gethistoryex_byuid
  6697 worldmap_element
  6699 worldmap_elementcoord
  7504 db_findall_with_count
  7506 db_getrow
  7507 db_find_filter_with_count
