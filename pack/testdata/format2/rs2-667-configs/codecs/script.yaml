# Client scripts.
format: 2
kind: script
places:
  - {volume: 12}
names: true
switches: true
longs: true
int_operands_below: 150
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
  # Those of RS2
    47 get_varc_string varcstr () 0
    48 set_varc_string varcstr
    403 baseidkit (idk)
    404 basecolour
    410 setgender
    1004 cc_setaspect
    1122 cc_setalpha
    1123 cc_setmodelzoom
    1204 cc_setplayermodel
    1308 cc_settargetcursors (cursor cursor)
    1309 cc_setopcursor (cursor)
    1426 cc_setoncamfinished (hook)
    1428 cc_setonvarctransmit (hook)
    1429 cc_setonvarcstrtransmit (hook)
    1610 cc_getmodelxof
    1611 cc_getmodelyof
    1612 cc_getgraphic
    2004 if_setaspect (component)
    2122 if_setalpha (component)
    2123 if_setmodelzoom (component)
    2204 if_setplayermodel (component)
    2308 if_settargetcursors (cursor cursor component)
    2309 if_setopcursor (cursor component)
    2426 if_setoncamfinished (hook component)
    2428 if_setonvarctransmit (hook component)
    2429 if_setonvarcstrtransmit (hook component)
    2610 if_getmodelxof (component)
    2611 if_getmodelyof (component)
    2612 if_getgraphic (component)
    2703 if_getnextsubid (component)
    2704 if_hassubmodal (component interface)
    2705 if_hassuboverlay (component interface)
    3110 resume_objdialog (obj)
    3324 playermodlevel
    3325 playermember
    3326 comlevel_active
    3327 gender
    3329 map_quickchat
    3330 inv_freespace (inv)
    3331 inv_totalparam (inv param)
    3332 inv_totalparam_stack (inv param)
    3335 map_lang
    3336 movecoord
    3337 affiliate
    3409 enum_hasoutput (enum _)
    3410 enum_hasoutput_string (enum)
    3610 friend_getworldname
    3626 clan_getchatuserworldname
    3627 friend_platform
    3628 friend_getslotfromname
    3629 playercountry
    4105 text_gender
    4122 char_tolowercase
    4123 char_touppercase
    4124 tostring_localised
    4208 oc_param (obj param)
    4212 oc_findrestart
    4300 nc_param (npc param)
    4400 lc_param (loc param)
    4500 struct_param (struct param)
    5012 chat_gethistoryphrase
    5050 chatcat_getdesc
    5051 chatcat_getsubcatcount
    5052 chatcat_getsubcat
    5053 chatcat_getphrasecount
    5054 chatcat_getphrase
    5055 chatphrase_gettext
    5056 chatphrase_getautoresponsecount
    5057 chatphrase_getautoresponse
    5058 activechatphrase_prepare
    5059 activechatphrase_sendpublic
    5060 activechatphrase_sendprivate
    5061 activechatphrase_sendclan
    5062 chatcat_getsubcatshortcut
    5063 chatcat_getphraseshortcut
    5064 chatcat_findsubcatbyshortcut
    5065 chatcat_findphrasebyshortcut
    5066 chatphrase_getdynamiccommandcount
    5067 chatphrase_getdynamiccommand
    5068 activechatphrase_setdynamicint
    5069 activechatphrase_setdynamicobj (obj)
    5070 chatphrase_getdynamiccommandparam_enum
    5071 chatphrase_find
    5072 chatphrase_findnext
    5073 chatphrase_findrestart
    5100 keyheld_alt
    5101 keyheld_ctrl
    5102 keyheld_shift
    5200 worldmap_setzoom
    5201 worldmap_getzoom
    5205 worldmap_setmap
    5206 worldmap_getmap
    5207 worldmap_getmapname
    5208 worldmap_getsize
    5209 worldmap_getdisplayposition
    5212 worldmap_listelement_start
    5213 worldmap_listelement_next
    5214 worldmap_jumptosourcecoord
    5215 worldmap_coordinmap
    5218 worldmap_getconfigzoom
    5220 worldmap_isloaded
    5300 fullscreen_enter
    5301 fullscreen_exit
    5302 fullscreen_modecount
    5303 fullscreen_getmode
    5305 fullscreen_lastmode
    5400 openurl
    5401 setclientpalette
    5405 spline_new
    5406 spline_addpoint
    5407 spline_length
    5411 quit
    5419 lastlogin
    5421 openurl_nologin
    5423 writeconsole
    5425 defaultminimenu
    5426 setdefaultcursors (cursor cursor)
    5427 sethardcodedopcursors (cursor cursor)
    5500 cam_moveto
    5501 cam_lookat
    5502 cam_movealong
    5503 cam_reset
    5600 login_request
    5601 login_continue
    5602 login_resetreply
    5607 login_reply
    5608 login_hoptime
    5609 create_reply
    5611 login_disallowresult
    6001 detail_brightness
    6003 detail_removeroofs_option
    6005 detail_grounddecor_on
    6007 detail_idleanims_many
    6008 detail_flickering_on
    6012 detail_lightdetail_high
    6014 detail_waterdetail_high
    6015 detail_fog_on
    6016 detail_antialiasing
    6017 detail_stereo
    6018 detail_soundvol
    6019 detail_musicvol
    6020 detail_bgsoundvol
    6021 detail_removeroofs_option_override
    6023 detail_particles
    6024 detail_antialiasing_default
    6028 detail_customcursors
    6101 detailget_brightness
    6103 detailget_removeroofs_option
    6105 detailget_grounddecor_on
    6107 detailget_idleanims_many
    6108 detailget_flickering_on
    6112 detailget_lightdetail_high
    6114 detailget_waterdetail_high
    6115 detailget_fog_on
    6116 detailget_antialiasing
    6117 detailget_stereo
    6118 detailget_soundvol
    6119 detailget_musicvol
    6120 detailget_bgsoundvol
    6123 detailget_particles
    6124 detailget_antialiasing_default
    6128 detailget_customcursors
    6300 date_minutes
    6301 date_runeday
    6302 date_runeday_fromdate
    6303 date_year
    6304 date_isleapyear
    6405 video_advert_play
    6406 video_advert_has_finished
    6503 worldlist_switch
  # Those of later RS2 builds
    86 if_true label
    87 if_false label
    202 if_sendtofront (component)
    203 if_sendtoback (component)
    204 cc_sendtofront
    205 cc_sendtoback
    411 setobj (obj)
    1124 cc_setlinedirection
    1125 cc_setmodelorigin
    1126 cc_setmaxlines
    1127 cc_setparam_int (param _)
    1128 cc_setparam_string (param)
    1129 cc_setvideo
    1130 cc_setsubtitle
    1131 cc_setrecol
    1132 cc_setretex
    1133 cc_setfontmono
    1134 cc_setparam
    1135 cc_setclickmask
    1203 cc_setnpcmodel (npc)
    1208 cc_setobject_wearcol (obj _)
    1209 cc_setobject_wearcol_nonum (obj _)
    1211 cc_setplayermodel_self
    1213 cc_setobject_wearcol_alwaysnum (obj _)
    1310 cc_setpausetext
    1311 cc_settargetopcursor (cursor)
    1312 cc_setopchar
    1313 cc_setoptchar
    1314 cc_setmouseovercursor (cursor)
    1413 cc_setondragcancel (hook)
    1430 cc_setonopt (hook)
    1431 cc_setonclansettingstransmit (hook)
    1432 cc_setonclanchanneltransmit (hook)
    1433 cc_setonvarclantransmit (hook)
    1499 cc_clearscripthooks
    1507 cc_getcolour
    1613 cc_param (param)
    1614 cc_get2dangle
    1617 cc_getfontgraphic
    1618 cc_getfontmetrics
    2124 if_setlinedirection (component)
    2125 if_setmodelorigin (component)
    2126 if_setmaxlines (component)
    2127 if_setparam_int (param _ component)
    2128 if_setparam_string (param component)
    2129 if_setvideo
    2130 if_setsubtitle
    2131 if_setrecol (component)
    2132 if_setretex (component)
    2133 if_setfontmono (component)
    2134 if_setparam
    2135 if_setclickmask (component)
    2203 if_setnpcmodel (npc component)
    2208 if_setobject_wearcol (obj _ component)
    2209 if_setobject_wearcol_nonum (obj _ component)
    2211 if_setplayermodel_self (component)
    2213 if_setobject_wearcol_alwaysnum (obj _ component)
    2310 if_setpausetext (component)
    2311 if_settargetopcursor (cursor component)
    2312 if_setopchar (component)
    2313 if_setoptchar (component)
    2314 if_setmouseovercursor (cursor component)
    2430 if_setonopt (hook component)
    2431 if_setonclansettingstransmit (hook component)
    2432 if_setonclanchanneltransmit (hook component)
    2433 if_setonvarclantransmit (hook component)
    2499 if_clearscripthooks (component)
    2507 if_getcolour (component)
    2613 if_get2dangle (component)
    2614 if_getmodel (component)
    2617 if_getfontmetrics (component)
    2618 if_getfontgraphic (component)
    3111 if_opensubclient (component _)
    3112 if_closesubclient (component)
    3113 opplayert
    3115 setup_messagebox (sprite sprite sprite _ sprite)
    3116 resume_hsldialog
    3117 resume_clanforumqfcdialog
    3203 sound_synth_volume (synth _ _ _)
    3204 sound_song_volume (song _ _)
    3205 sound_jingle_volume (jingle _ _)
    3206 sound_vorbis_volume
    3207 sound_speech_volume
    3208 sound_synth_rate (synth _ _ _ _)
    3209 sound_vorbis_rate
    3338 profile_cpu
    3339 playerdemo
    3340 applet_hasfocus
    3341 frombilling
    3342 get_mousex
    3343 get_mousey
    3344 get_active_minimenu_entry
    3345 get_second_minimenu_entry
    3346 get_minimenu_length
    3347 get_currentcursor
    3349 get_selfyangle
    3350 map_isowner
    3351 get_mousebuttons
    3630 ignore_add_temp
    3631 ignore_is_temp
    3632 clan_getchatusername_unfiltered
    3633 ignore_getname_unfiltered
    3634 friend_is_referrer
    3700 activeclansettings_find_listened
    3701 activeclansettings_find_affined
    3702 activeclansettings_getclanname
    3703 activeclansettings_getallowunaffined
    3704 activeclansettings_getranktalk
    3705 activeclansettings_getrankkick
    3706 activeclansettings_getranklootshare
    3707 activeclansettings_getcoinshare
    3709 activeclansettings_getaffinedcount
    3710 activeclansettings_getaffineddisplayname
    3711 activeclansettings_getaffinedrank
    3712 activeclansettings_getbannedcount
    3713 activeclansettings_getbanneddisplayname
    3714 activeclansettings_getaffinedextrainfo
    3715 activeclansettings_getcurrentowner_slot
    3716 activeclansettings_getreplacementowner_slot
    3717 activeclansettings_getaffinedslot
    3718 activeclansettings_getsortedaffinedslot
    3719 affinedclansettings_addbanned_fromchannel
    3720 activeclansettings_getaffinedjoinruneday
    3750 activeclanchannel_find_listened
    3751 activeclanchannel_find_affined
    3752 activeclanchannel_getclanname
    3753 activeclanchannel_getrankkick
    3754 activeclanchannel_getranktalk
    3755 activeclanchannel_getusercount
    3756 activeclanchannel_getuserdisplayname
    3757 activeclanchannel_getuserrank
    3758 activeclanchannel_getuserworld
    3759 activeclanchannel_kickuser
    3760 activeclanchannel_getuserslot
    3761 activeclanchannel_getsorteduserslot
    3790 clanprofile_find
    4019 random_sound_pitch
    4020 hsvtorgb
    4125 stringwidth (font)
    4126 format_datetime_from_minutes
    4127 clanforumqfc_tostring
    4209 oc_icursor (obj _)
    4600 bas_getanim_ready (bas)
    5006 chat_setmode
    5023 chat_getnextuid
    5024 chat_getprevuid
    5221 worldmap_jumptodisplaycoord
    5222 worldmap_getsourceposition
    5223 worldmap_setmap_coord
    5224 worldmap_getdisplaycoord
    5225 worldmap_getsourcecoord
    5226 worldmap_flashelement
    5227 worldmap_setmap_coord_override
    5228 worldmap_disableelements
    5229 worldmap_getdisableelements
    5230 worldmap_flashelementcategory
    5231 worldmap_disableelementcategory
    5232 worldmap_getdisableelementcategory
    5233 worldmap_disableelement
    5234 worldmap_getdisableelement (mapelement)
    5235 worldmap_getcurrentmap
    5428 minimenuopen (component _)
    5429 docheat
    5430 notify_accountcreated
    5431 notify_accountcreatestarted
    5432 getclipboard
    5507 cam_inc_x
    5508 cam_dec_x
    5509 cam_inc_y
    5510 cam_dec_y
    5511 cam_followcoord
    5512 cam_smoothreset
    5613 lobby_entergamereply
    5624 userflowflags
    5633 login_disallowtrigger
    6025 detail_buildarea
    6027 detail_bloom
    6029 detail_idleanims
    6030 detail_groundblending
    6031 detail_toolkit
    6032 detail_toolkit_default
    6033 detail_cpuusage
    6125 detailget_buildarea
    6127 detailget_bloom
    6129 detailget_idleanims
    6130 detailget_groundblending
    6131 detailget_toolkit
    6132 detailget_toolkit_default
    6135 detailget_cpuusage
    6136 detailget_texturing
    6138 detailget_performance_metric
    6139 detailget_maxscreensize
    6142 detailget_speechvol
    6143 detailget_loginvol
    6144 detailget_safemode
    6145 detailget_loadingscreentype
    6146 detailget_orthographic
    6147 detailget_canchoosesafemode
    6148 detailget_chosesafemode
    6149 detailget_skydetail
    6305 date_runeday_todate
    6306 date_minutes_fromruneday
    6508 worldlist_autoworld
    6509 worldlist_pingworlds
    6510 worldlist_specific_thisworld
    6800 mec_text (mapelement)
    6801 mec_sprite (mapelement)
    6802 mec_textsize (mapelement)
    6803 mec_category (mapelement)
    6804 mec_param (mapelement param)
    6900 userdetail_quickchat
    6901 userdetail_lobby_membership
    6902 userdetail_lobby_recoveryday
    6903 userdetail_lobby_unreadmessages
    6904 userdetail_lobby_lastloginday
    6905 userdetail_lobby_lastloginaddress
    6906 userdetail_lobby_emailstatus
    6907 userdetail_lobby_ccexpiry
    6908 userdetail_lobby_graceexpiry
    6909 userdetail_lobby_dobrequested
    6910 userdetail_dob
    6911 userdetail_lobby_membersstats
    6912 userdetail_lobby_playage
    6913 userdetail_lobby_jcoins_balance
    6914 userdetail_lobby_loyalty_enabled
    6915 userdetail_lobby_loyalty_balance
    7000 autosetup_dosetup
    7001 autosetup_sethigh
    7002 autosetup_setmedium
    7003 autosetup_setlow
    7004 autosetup_setmin
    7005 autosetup_setcustom
    7006 autosetup_blackflaglast
    7007 autosetup_getlevel
  # Those of some builds
  51 switch cases
  54 lconst long
  55 pop_long int
  66 lload long_local
  67 lstore long_local
  68 if_lcmpne label
  69 if_lcmpeq label
  70 if_lcmplt label
  71 if_lcmpgt label
  72 if_lcmple label
  73 if_lcmpge label
  106 get_varclan varclan
  107 get_varclanbit varclan
  108 get_varclan_long varclan
  109 get_varclan_string varclan
  112 get_varclansetting varclansetting
  113 get_varclansettingbit varclansetting
  114 get_varclansetting_long varclansetting
  115 get_varclansetting_string varclansetting
  150 cc_create (component _ _)
  151 cc_delete
  152 cc_deleteall (component)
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
  3114 mes_typed
  3201 sound_song (song)
  3411 enum_getoutputcount (enum)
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
  4121 string_indexof_string
  4210 oc_find
  4211 oc_findnext
  5003 chat_gethistorymessage
  5004 chat_gethistorytype
  5010 chat_gethistoryname
  5015 chat_playername_unfiltered
  5020 chat_playername
  5306 getwindowmode
  5307 setwindowmode
  5308 getdefaultwindowmode
  5309 setdefaultwindowmode
  5424 formatminimenu (sprite sprite sprite sprite sprite _ _)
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
  # RuneLite's names, where they differ
  35 sload
  36 sstore
  39 pop_string
