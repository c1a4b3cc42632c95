//! One invented list in each shape.

pub const TEXTS: [&str; 5] = [APP, PLUS_BLOCK, NEW_RECRUIT, OLD_WORLD, NINTH_AGE];

pub const APP: &str = "Low Tide (mk 2) (1285 Points)

Fen Wardens
Heron Guard
Reed Task Force
Strike Force (2000 Points)

CHARACTERS

Marsh Reeve (95 Points)
  • Warlord
  • 1x Eel spear
    1x Lantern
  • Enhancements: Dry Boots

OTHER DATASHEETS

Punt Crew (190 Points)
  • 4x Poler
     ◦ 4x Pole

Great Dredger (1000 Points)
  • 1x Bucket chain

Exported with App Version: v9.9.9 (1), Data Version: v1";

pub const PLUS_BLOCK: &str = "++++++++++++++++++++
+ FACTION KEYWORD: Lowland - Fen Wardens
+ DETACHMENT: Reed Task Force
+ TOTAL ARMY POINTS: 1285pts
+
+ ENHANCEMENT: Dry Boots (on Char1: Marsh Reeve)
& Oilskin (on Char2: Nobody)
++++++++++++++++++++

Char1: 1x Marsh Reeve (95 pts): Warlord, Eel spear (barbed, long)
Enhancement: Dry Boots (+15 pts)

OTHER DATASHEETS

5x Punt Crew (190 pts)
• 1x Bosun: Whistle
• 4x Poler
    3 with Pole, Knife
    1 with Pole, Net

Great Dredger (1000 pts)";

pub const NEW_RECRUIT: &str = "Lowland - Fen Wardens - Low Tide - [1285 pts]

# ++ Army Roster ++ [1285 pts]
## Configuration
Battle Size: Strike Force (2000 Point limit)

## Character [95 pts]
Marsh Reeve [95 pts]: Eel spear, Dry Boots [15 pts]

## Boats [1190 pts]
Punt Crew [190 pts]:
• 4x Poler [160 pts]: Pole
Mooring Post: Rope
Great Dredger [12 PL, 1000 pts]

Created with newrecruit.eu v1";

pub const OLD_WORLD: &str = "===
Low Tide [1285 pts]
A Game, Fen Wardens, Open War
===

++ Characters [95 pts] ++

Marsh Reeve [95 pts]
- Eel spear
- Wizard [Level 1]
Special Rules: Wades, Never Lost

[Marsh Reeve] M(4) WS(5)

++ Core Units [1190 pts] ++

20 Polers [190 pts]
(Poles, Musician)

Great Dredger [1000 pts]

---
Created with \"Old World Builder\"

[https://example.com]";

pub const NINTH_AGE: &str = "Fen Wardens
95 - Marsh Reeve, General, Spear (Eel Bane, Long)
190 - 20 Polers, Musician
1000 - 2x Great Dredger
1285";

pub const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- A comment. -->
<roster name="Low Tide" xmlns="http://www.battlescribe.net/schema/rosterSchema">
  <costs><cost name=" PL" typeId="l" value="9.0"/><cost name="pts" typeId="p" value="290.0"/></costs>
  <costLimits><costLimit name="pts" typeId="p" value="250.0"/></costLimits>
  <forces>
    <force name="Host" catalogueName="  Lowland - Fen Wardens" catalogueRevision="5">
      <selections>
        <selection name="Battle Size" number="1" type="upgrade">
          <categories><category name="Configuration" primary="true"/></categories>
        </selection>
        <selection name="Reeve &amp; Hound" number="1" type="model">
          <rules><rule name="Wades"><description>Secret &quot;rules&quot;&#10;</description></rule></rules>
          <costs><cost name=" PL" typeId="l" value="9.0"/><cost name="pts" typeId="p" value="100.0"/></costs>
          <selections>
            <selection name="Limp" number="1" type="upgrade">
              <costs><cost name="pts" typeId="p" value="-5.0"/></costs>
            </selection>
          </selections>
          <categories><category name="Foot" primary="false"/><category name="Leader" primary="true"/></categories>
        </selection>
      </selections>
      <forces>
        <force name="Allies" catalogueName="Hill Clans" catalogueRevision="12">
          <costs><cost name="pts" typeId="p" value="5"/></costs>
          <selections>
            <selection name="Slingers" number="2" type="unit">
              <costs><cost name="pts" typeId="p" value="150"/></costs>
              <selections>
                <selection name="Sling" number="1" type="upgrade"/>
                <selection name="Herder" number="4" type="model">
                  <selections>
                    <selection name="Sling" number="4" type="upgrade">
                      <costs><cost name="pts" typeId="p" value="40"/></costs>
                    </selection>
                  </selections>
                </selection>
              </selections>
            </selection>
          </selections>
        </force>
      </forces>
    </force>
  </forces>
</roster>"#;

pub const JSON: &str = r#"{"roster": {
  "name": 1066, "battleScribeVersion": 2.03,
  "costs": [{"name": "pts", "typeId": "p", "value": 92.5}],
  "forces": [{"name": "Host", "catalogueName": "Fen Wardens", "catalogueRevision": 5, "selections": [
    {"name": "Marsh Reeve", "number": 1, "type": "model",
     "rules": [{"name": "Wades", "description": "Secret rules"}],
     "categories": [{"name": "Leader", "primary": true}],
     "costs": [{"name": "pts", "typeId": "p", "value": 97.5}],
     "selections": [{"name": "Limp\u0000", "number": 1, "costs": [{"name": "pts", "typeId": "p", "value": -5}]}]}
  ]}]
}}"#;
