menu:
  tagline: Les derniers feux du bosquet
  play: Jouer
  quit: Quitter
  return: Menu principal
  best: Record {score}
hint:
  select: Choisir
  back: Retour
  page: Page suivante
  use: Utiliser ou porter
  move: Déplacer
  discard: Jeter
  skip: Passer
  continue: Continuer
settings:
  title: Réglages
  general: Général
  controls: Commandes
  language: Langue
  fullscreen: Plein écran
  shake: Secousses de l’écran
  nameplates: Noms des monstres
  master: Volume général
  music: Musique
  effects: Effets
  unset: Aucune
  press: {keyboard: Quelle touche ?, pad: Quel bouton ?}
  reset: Tout réinitialiser
  done: Terminé
action:
  move_up: Aller en haut
  move_left: Aller à gauche
  move_down: Aller en bas
  move_right: Aller à droite
  bolt: Trait de feu
  dash: Esquive
  nova: Nova
  potion: Boire une potion
  spells: Sorts
  skills: Talents
  inventory: Inventaire
  pause: Pause
hud:
  score: Score
  wave: Vague {number}
  remaining: Encore {number}
  cleared: Repoussée
pause: {title: Pause, resume: Reprendre}
game_over:
  title: Le feu s’éteint
  wave: Vague
  best: Record
  new_best: Nouveau record !
  again: Réessayer
dialogue:
  keeper: Orrin, le gardien
  welcome: >-
    Te voilà, {name}.[pause=0.4] Bien.[pause=0.2] Il ne reste du bosquet que quatre feux,
    et la [shake]nuit[/shake] le sait.[page]
    Tes [color=$accent_text]traits[/color] trouveront l’ennemi le plus proche.
    S’ils t’encerclent, réponds par une [wave][color=$accent_text]nova[/color][/wave].[page]
    Un rubis et un anneau t’attendent dans ton [color=$accent_text]inventaire[/color].
    Chut, à présent.[pause=0.5] [speed=0.3]Les voici.[/speed]
naming: {title: "Qui veille le feu ?", begin: Commencer}
spell: {ember: Braise, fan: Éventail, lance: Lance, wreath: Couronne, cinders: Cendres}
skills: {points: "Points à dépenser : {number}", learn: Maintenir pour apprendre, explain: Expliquer, zoom: Zoom}
term:
  power: Le mal que fait chaque [tip=spell]sort[/tip].
  haste: La cadence de tes [tip=spell]sorts[/tip].
  speed: L’allure de ta marche.
  spell: Chacun dose à sa façon [tip=power]puissance[/tip] et [tip=haste]hâte[/tip].
monster: {mossling: Moussot, duskwing: Sombraile, cairn: Vieux Cairn}
inventory: {worn: Porté, bag: Sac}
stat: {power: Puissance, haste: Hâte, speed: Vitesse, health: Santé}
rarity: {common: Commun, rare: Rare, epic: Épique}
item:
  ash_staff: {name: Bâton de frêne, lore: Une canne qui a de l’ambition.}
  sun_staff: {name: Bâton de midi, lore: Taillé dans le seul arbre sans ombre.}
  copper_ring: {name: Anneau de cuivre, lore: "Il rend le doigt vert, et vif."}
  moon_ring: {name: Anneau de lune, lore: Il a toujours un instant d’avance.}
  ruby: {name: Rubis de l’âtre, lore: Encore tiède du premier feu du bosquet.}
  jade: {name: Jade de rivière, lore: Il n’a jamais su tenir en place.}
  potion: {name: Potion d’églantine, lore: Orrin refuse de dire ce qu’il y met d’autre.}
keys: {Space: Espace, Enter: Entrée, Esc: Échap, Shift: Maj, Left Shift: Maj gauche}
