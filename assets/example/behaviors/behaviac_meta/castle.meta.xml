<?xml version="1.0" encoding="utf-8"?>
<meta>
  <types>
    <enumtype Type="Place" Namespace="" IsCustomized="true" DisplayName="Place" Desc="Somewhere in the castle that a guard can walk to.">
      <enum NativeValue="Gate" Value="Gate" DisplayName="Gate" Desc="The main gate." MemberValue="0" />
      <enum NativeValue="Tower" Value="Tower" DisplayName="Tower" Desc="The watchtower." MemberValue="1" />
      <enum NativeValue="Barracks" Value="Barracks" DisplayName="Barracks" Desc="Where guards rest." MemberValue="2" />
    </enumtype>
  </types>
  <agents>
    <agent classfullname="behaviac::Agent" DisplayName="behaviac::Agent" Desc="" IsRefType="true" IsImplemented="true" />
    <agent classfullname="Guard" base="behaviac::Agent" DisplayName="Guard" Desc="A soldier who keeps watch over the castle." IsRefType="true">
      <Member Name="health" DisplayName="health" Desc="Kept by the game: 100 is unhurt." Class="Guard" Type="int" TypeFullName="System.Int32" defaultvalue="100" Static="false" Public="true" Readonly="false" />
      <Member Name="stamina" DisplayName="stamina" Desc="Spent by walking and searching, and restored by rest." Class="Guard" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="100" Static="false" Public="true" Readonly="false" />
      <Member Name="alertness" DisplayName="alertness" Desc="Grows with every odd noise, until the guard goes to look." Class="Guard" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="0" Static="false" Public="true" Readonly="false" />
      <Method Name="MoveTo" DisplayName="Move to" Desc="Walks to a place. Runs until the guard arrives." Class="Guard" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false">
        <Param Name="place" Type="Place" TypeFullName="XMLPluginBehaviac.Place" DisplayName="place" Desc="Where to go." />
      </Method>
      <Method Name="LookAround" DisplayName="Look around" Desc="Turns on the spot, watching and listening." Class="Guard" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false" />
      <Method Name="Search" DisplayName="Search" Desc="Combs the yard once." Class="Guard" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false">
        <Param Name="speed" Type="float" TypeFullName="System.Single" DisplayName="speed" Desc="Metres a second." />
      </Method>
      <Method Name="Say" DisplayName="Say" Desc="Speaks a line aloud." Class="Guard" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false">
        <Param Name="line" Type="string" TypeFullName="System.String" DisplayName="line" Desc="What to say." />
      </Method>
      <Method Name="SeesIntruder" DisplayName="Sees intruder" Desc="Whether a stranger is in plain sight." Class="Guard" ReturnType="bool" ReturnTypeFullName="System.Boolean" Static="false" Public="true" istask="false" />
      <Method Name="OpenGate" DisplayName="Open gate" Desc="Raises the portcullis." Class="Guard" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false" />
      <Method Name="CloseGate" DisplayName="Close gate" Desc="Lowers the portcullis." Class="Guard" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false" />
      <Method Name="Investigate" DisplayName="Investigate" Desc="Finds out what made a noise." Class="Guard" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="true">
        <Param Name="speed" Type="float" TypeFullName="System.Single" DisplayName="speed" Desc="Metres a second." />
      </Method>
    </agent>
    <agent classfullname="Sentry" base="behaviac::Agent" DisplayName="Sentry" Desc="A guard on open ground, who patrols and gives chase. It moves by game tasks." IsRefType="true">
      <Method Name="SeesIntruder" DisplayName="Sees intruder" Desc="Whether a stranger is in plain sight." Class="Sentry" ReturnType="bool" ReturnTypeFullName="System.Boolean" Static="false" Public="true" istask="false" />
      <Method Name="Intruder" DisplayName="Intruder" Desc="The stranger in sight, or null." Class="Sentry" ReturnType="espalier::Object" ReturnTypeFullName="XMLPluginBehaviac.espalier_Object" Static="false" Public="true" istask="false" />
      <Method Name="IntruderPosition" DisplayName="Intruder's position" Desc="Where the stranger stands." Class="Sentry" ReturnType="espalier::Vector" ReturnTypeFullName="XMLPluginBehaviac.espalier_Vector" Static="false" Public="true" istask="false" />
    </agent>
    <agent classfullname="Boss" base="behaviac::Agent" DisplayName="Boss" Desc="The ogre in the keep, who fights harder once it is hurt." IsRefType="true">
      <Member Name="health" DisplayName="health" Desc="Kept by the game: 100 is unhurt, and 0 is beaten." Class="Boss" Type="int" TypeFullName="System.Int32" defaultvalue="100" Static="false" Public="true" Readonly="false" />
      <Method Name="Roar" DisplayName="Roar" Desc="Warns the player that the second phase begins." Class="Boss" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false" />
      <Method Name="Collapse" DisplayName="Collapse" Desc="Falls over and drops the key of the keep." Class="Boss" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false" />
    </agent>
    <agent classfullname="Tank" base="behaviac::Agent" DisplayName="Tank" Desc="An armoured gun that must go back for shells." IsRefType="true">
      <Member Name="shells" DisplayName="shells" Desc="How many shots are left. It holds three." Class="Tank" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="3" Static="false" Public="true" Readonly="false" />
      <Method Name="Fire" DisplayName="Fire" Desc="Fires one shell straight ahead." Class="Tank" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false" />
      <Method Name="Attack" DisplayName="Attack" Desc="Closes in on the target and shoots." Class="Tank" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="true">
        <Param Name="shots" Type="int" TypeFullName="System.Int32" DisplayName="shots" Desc="How many shells to fire." />
      </Method>
      <Method Name="OnHit" DisplayName="On hit" Desc="An event that the game fires when the tank is hit." Class="Tank" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="true">
        <Param Name="attacker" Type="espalier::Object" TypeFullName="XMLPluginBehaviac.espalier_Object" DisplayName="attacker" Desc="Who fired." />
      </Method>
    </agent>
    <agent classfullname="Dog" base="behaviac::Agent" DisplayName="Dog" Desc="A dog that follows its whims until it is given an order." IsRefType="true">
      <Member Name="hunger" DisplayName="hunger" Desc="Kept by the game: 0 is fed, and 100 is starving." Class="Dog" Type="float" TypeFullName="System.Single" defaultvalue="0" Static="false" Public="true" Readonly="false" />
      <Member Name="tiredness" DisplayName="tiredness" Desc="Kept by the game: 0 is rested, and 100 is worn out." Class="Dog" Type="float" TypeFullName="System.Single" defaultvalue="0" Static="false" Public="true" Readonly="false" />
      <Method Name="Eat" DisplayName="Eat" Desc="Runs until the bowl is empty." Class="Dog" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false" />
      <Method Name="Nap" DisplayName="Nap" Desc="Runs until the dog is rested." Class="Dog" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false" />
      <Method Name="Sniff" DisplayName="Sniff" Desc="Noses about for a while." Class="Dog" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false" />
      <Method Name="Sit" DisplayName="Sit" Desc="Sits for a while. Only the game orders it." Class="Dog" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false" />
      <Method Name="Bark" DisplayName="Bark" Desc="Barks for a while." Class="Dog" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false" />
      <Method Name="Fetch" DisplayName="Fetch" Desc="Brings something to the dog's master." Class="Dog" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="true">
        <Param Name="thing" Type="espalier::Object" TypeFullName="XMLPluginBehaviac.espalier_Object" DisplayName="thing" Desc="What to bring." />
      </Method>
    </agent>
    <agent classfullname="Traveller" base="behaviac::Agent" DisplayName="Traveller" Desc="Somebody who plans the whole journey before setting out." IsRefType="true">
      <Member Name="distance" DisplayName="distance" Desc="Kilometres to the castle." Class="Traveller" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="8" Static="false" Public="true" Readonly="false" />
      <Member Name="cash" DisplayName="cash" Desc="Coins in the purse. A coach costs 20." Class="Traveller" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="5" Static="false" Public="true" Readonly="false" />
      <Member Name="savings" DisplayName="savings" Desc="Coins at the bank." Class="Traveller" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="50" Static="false" Public="true" Readonly="false" />
      <Method Name="Walk" DisplayName="Walk" Desc="Runs until the traveller arrives on foot." Class="Traveller" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false">
        <Param Name="km" Type="int" TypeFullName="System.Int32" DisplayName="km" Desc="How far it is." />
      </Method>
      <Method Name="Withdraw" DisplayName="Withdraw" Desc="Takes coins out of the bank." Class="Traveller" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false">
        <Param Name="coins" Type="int" TypeFullName="System.Int32" DisplayName="coins" Desc="How many." />
      </Method>
      <Method Name="HailCoach" DisplayName="Hail coach" Desc="Runs until a coach stops." Class="Traveller" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false" />
      <Method Name="Ride" DisplayName="Ride" Desc="Runs until the coach arrives." Class="Traveller" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false">
        <Param Name="km" Type="int" TypeFullName="System.Int32" DisplayName="km" Desc="How far it is." />
      </Method>
      <Method Name="Pay" DisplayName="Pay" Desc="Pays the driver." Class="Traveller" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false">
        <Param Name="coins" Type="int" TypeFullName="System.Int32" DisplayName="coins" Desc="How many." />
      </Method>
      <Method Name="StayHome" DisplayName="Stay home" Desc="Gives the journey up." Class="Traveller" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false" />
      <Method Name="Travel" DisplayName="Travel" Desc="Gets to the castle in the best way that will work." Class="Traveller" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="true" />
      <Method Name="GoByCoach" DisplayName="Go by coach" Desc="Hails a coach, rides and pays." Class="Traveller" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="true">
        <Param Name="km" Type="int" TypeFullName="System.Int32" DisplayName="km" Desc="How far it is." />
      </Method>
    </agent>
  </agents>
  <instances />
  <blackboards>
    <blackboard Name="Combat" DisplayName="Combat" Desc="What anyone who fights needs to know. The parent of Watch and Supply.">
      <key Name="target" Type="espalier::Object" DisplayName="" Desc="The enemy in sight. Not set while there is none." Category="Senses" />
    </blackboard>
    <blackboard Name="Watch" Parent="Combat" DisplayName="Watch" Desc="A sentry's beat, and what all sentries know of an intruder.">
      <key Name="gate" Type="espalier::Vector" Default="{x=-6;y=0;z=0;}" DisplayName="" Desc="One end of the beat." Category="Beat" />
      <key Name="tower" Type="espalier::Vector" Default="{x=6;y=0;z=0;}" DisplayName="" Desc="The other end of the beat." Category="Beat" />
      <key Name="alarm" Type="bool" DisplayName="" Desc="Synced: one sentry raises it, and all of them hear it." Category="Alarm" Synced="true" />
      <key Name="lastSeen" Type="espalier::Vector" DisplayName="" Desc="Synced: where any sentry last saw the intruder." Category="Alarm" Synced="true" />
    </blackboard>
    <blackboard Name="Supply" Parent="Combat" DisplayName="Supply" Desc="Where a tank gets its shells.">
      <key Name="depot" Type="espalier::Vector" Default="{x=0;y=-10;z=0;}" DisplayName="" Desc="Where shells are loaded." Category="Places" />
    </blackboard>
    <blackboard Name="Yard" DisplayName="Yard" Desc="Who is in the dog's yard. The game sets both keys.">
      <key Name="master" Type="espalier::Object" DisplayName="" Desc="Whom the dog brings things to." Category="People" />
      <key Name="stranger" Type="espalier::Object" DisplayName="" Desc="Somebody to bark at. Not set while there is none." Category="People" />
    </blackboard>
  </blackboards>
</meta>