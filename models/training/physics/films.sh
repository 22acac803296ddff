#!/bin/sh
# Renders the films that the tracker is fitted on, and those that it is tested on: films.sh FOLDER
set -e
film() { set_=$1; shift; python -m models.training.physics "$folder/$set_" "$@"; }
folder=$1
film fit --seed 11 --throw hand --habits slide away set-back --with carry mug
film fit --seed 12 --throw slam --habits leave lift sort --with push resting-hand no-shadows
film fit --seed 13 --throw pour --habits rest-first away --with low spare-dice carry no-shadows --fps 12
film fit --seed 14 --throw tower --habits slide leave away lift --with sweep flicker no-shadows
film fit --seed 15 --throw hand --habits leave sort --with linger push shaky no-shadows --fps 20
film fit --seed 16 --throw slam --habits away set-back slide --with carry flicker --fps 12
film fit --seed 17 --throw hand --habits lift leave rest-first --with low resting-hand sweep --fps 12
film fit --seed 18 --throw pour --habits set-back leave slide --with push mug no-tray no-shadows --size 640 360
film fit --seed 19 --throw tower --habits set-back sort --with carry linger resting-hand --fps 12
film fit --seed 20 --throw slam --habits slide leave --with low mug spare-dice no-shadows --fps 12
film fit --seed 21 --throw hand --habits away set-back leave --with carry slow no-shadows --fps 12
film fit --seed 22 --throw slam --habits leave set-back slide --with carry slow no-shadows --fps 12
film fit --seed 23 --throw pour --habits slide leave lift --with push carry slow no-shadows --fps 12
film fit --seed 31 --throw hand --habits herd away leave --with hasty push resting-hand
film fit --seed 32 --throw slam --habits herd lift away --with sweep mug no-shadows
film fit --seed 33 --throw pour --habits leave herd --with sweep flicker hasty no-shadows --size 640 360
film fit --seed 34 --throw tower --habits away slide herd --with push low spare-dice --fps 12
film fit --seed 35 --throw hand --habits set-back rest-first sort lift --with carry linger low no-shadows
film fit --seed 36 --throw pour --habits slide away lift --with carry resting-hand shaky --fps 12
film fit --seed 37 --throw slam --habits leave rest-first sort --with hasty no-tray no-shadows --fps 24
film fit --seed 38 --throw hand --habits slide leave --with sweep mug spare-dice no-shadows --size 640 480
film fit --seed 41 --throw hand --habits herd away leave --with hasty push resting-hand
film fit --seed 42 --throw slam --habits herd lift away --with sweep mug no-shadows
film fit --seed 43 --throw pour --habits leave herd --with sweep flicker hasty no-shadows --size 640 360
film fit --seed 44 --throw tower --habits away slide herd --with push low spare-dice --fps 12
film fit --seed 51 --throw hand --habits nudge leave slide --with onlooker far no-shadows --size 640 480 --fps 12
film fit --seed 52 --throw slam --habits nudge lift --with onlooker dim push no-shadows --fps 12
film fit --seed 53 --throw tower --habits leave nudge away --with onlooker hasty no-shadows --fps 12
film fit --seed 54 --throw pour --habits nudge sort rest-first --with propped carry no-shadows --size 640 360 --fps 12
# Knocks are rare, so these tables leave their kept dice in the way.
seed=100
for throw in hand pour tower slam; do
  for table in "leave nudge --with push" "leave slide lift --with hasty" "nudge set-back leave --with carry" \
    "leave away sort --with onlooker"; do
    film fit --seed $((seed += 1)) --throws 26 --throw $throw --habits $table no-shadows
  done
done
film test --seed 71 --throws 24 --throw drop --habits corner leave lift --with tidy sideways no-shadows --size 640 480 --fps 12
film test --seed 72 --throws 24 --throw hand --habits corner slide --with dither dark-dice mug no-shadows
film test --seed 73 --throws 24 --throw pour --habits corner away leave sort --with tidy push flicker no-shadows --fps 12
film test --seed 74 --throws 24 --throw slam --habits corner rest-first herd --with dither resting-hand --fps 12
film test --seed 79 --throws 24 --throw tower --habits corner lift set-back --with tidy dither no-tray no-shadows --fps 12
film test --seed 76 --throws 24 --throw drop --habits slide nudge corner --with carry spare-dice low no-shadows
film test --seed 77 --throws 24 --throw hand --habits leave corner --with tidy onlooker propped no-shadows --size 640 360
film test --seed 78 --throws 24 --throw hand --habits lift corner slide leave --with dither sweep shaky
